/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Puts the long executions of a call site or a loop in their bins, which totals/bins.h describes.
 */
#ifndef APROF_ENGINE_REPETITION_H
#define APROF_ENGINE_REPETITION_H

#include "engine/state.h"
#include "totals/bins.h"

typedef struct {
    Bin bin;
    uint64_t streak; /* the length of the one in progress */
    Stamp streak_begin;
    Stamp latest; /* when its latest execution began; 0 if that is not known */
} LiveBin;

/* It holds only the bins from the lowest in use to the highest. */
typedef struct {
    uint32_t first, count;
    uint64_t renumberings; /* of the clock, when its stamps were taken */

    /* For a loop: the end of its latest long round, in time, in cells read and in cost. */
    Stamp round_end;
    uint32_t round_reads;
    uint64_t round_cost;

    LiveBin bins[];
} LiveRepetition;

/* Counts an execution that has just ended. It began at `begin`, and its reads are the last `cells`
 * of recent_reads.h. `*where` may be NULL, and may move; free it with host_free(). */
void repetition_count(LiveRepetition **where, uint64_t cost, Stamp begin, uint32_t cells);

#endif
