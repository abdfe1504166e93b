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

enum {
    /* A bin is in use from this execution on. A first call that sets things up is not enough. */
    BIN_IN_USE = 3,
    /* A bin's reads are estimated for so many executions, and from then on for one in so many. */
    ALWAYS_SAMPLED = 32,
    SAMPLED_ONE_IN = 7, /* odd, so that it keeps in step with no power of two */
};

/* Counts an execution that has just ended. It began at `begin`, and its reads are the last `cells`
 * of recent_reads.h. `*where` may be NULL, and may move; free it with host_free(). */
void repetition_count_any(LiveRepetition **where, uint64_t cost, Stamp begin, uint32_t cells);

void repetition_sample_reads(LiveBin *live, Stamp begin, uint32_t cells);

/* The same for the hot path: it calls nothing but as its last step. */
ALWAYS_INLINE void repetition_count(LiveRepetition **where, uint64_t cost, Stamp begin,
                                    uint32_t cells, Sizing sizing)
{
    LiveRepetition *repetition = *where;
    uint32_t position = repetition ? bin_of(cost) - repetition->first : 0;
    if (UNLIKELY(!repetition || position >= repetition->count ||
                 (sizing && repetition->renumberings != engine_stats.renumberings))) {
        repetition_count_any(where, cost, begin, cells);
        return;
    }
    LiveBin *live = &repetition->bins[position];
    Bin *bin = &live->bin;
    uint64_t count = ++bin->count, streak = ++live->streak;
    bin->cost += cost;
    bin->streak_squares = add_capped(bin->streak_squares, 2 * streak - 1);
    bin->longest_streak = streak > bin->longest_streak ? streak : bin->longest_streak;
    /* Which bin comes next is hard to predict, so nothing here branches on it. */
    LiveBin *below = live - (position != 0);
    below->streak = position ? 0 : streak;
    if (UNLIKELY(count == BIN_IN_USE) && position)
        below->bin.early = below->bin.count;
    if (!sizing)
        return;
    Stamp latest = live->latest, streak_begin = live->streak_begin;
    live->streak_begin = (streak <= 2) | !streak_begin ? latest : streak_begin;
    if (UNLIKELY(count <= ALWAYS_SAMPLED || count % SAMPLED_ONE_IN == 0) && latest)
        repetition_sample_reads(live, begin, cells);
    else
        live->latest = begin;
}

#endif
