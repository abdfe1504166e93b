/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Loops' rounds. The engine's user gives each loop some counters, and keeps the first two up to
 * date in its own inline code, so that only a long round costs a call. */
#ifndef APROF_ENGINE_ROUNDS_H
#define APROF_ENGINE_ROUNDS_H

#include "engine/live_profile.h"

/* A loop's counters, from the index that loop_counters_new() returns. */
enum {
    LOOP_ROUNDS,     /* how often its branch was taken */
    LOOP_LAST_COST,  /* the cost counter when it was last taken */
    LOOP_REPETITION, /* the engine's: the number of its bins in the live profile, from 1 */
    LOOP_COUNTERS,
};

size_t loop_counters_new(void);

/* Call it when the branch is taken, if the cost counter has moved by LONG_COST or more since it
 * last was. It sorts out the cases where that was in another activation, or on another stack. */
void round_ended(uint64_t loop, uint64_t cost);
void round_ended_without_sizes(uint64_t loop, uint64_t cost);

/* Counts a long round that its user has measured. The arguments are as for repetition_count(). */
void round_count(uint64_t loop, uint64_t cost, Stamp begin, uint32_t cells);

/* The loop's long rounds, or NULL if it has had none. */
const LiveRepetition *rounds_of_loop(LiveProfile *live, size_t loop);

#endif
