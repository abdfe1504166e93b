/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The evidence for findings. A *repetition* is a call site or a loop, and an *execution* is one of
 * its calls or rounds. Each long execution is counted in a bin by its cost, two bins to an octave,
 * so that any number of cheap executions hides nothing.
 *
 * A bin also keeps the order in which it filled. A *streak* is the executions that fall in a bin
 * between two that fall in the next higher one. Costs that come in random order make short streaks.
 * Costs that climb, or fall, make long ones, however often the climb starts over. */
#ifndef APROF_TOTALS_BINS_H
#define APROF_TOTALS_BINS_H

#include "totals/tuple.h"

enum {
    LONG_BITS = 8,
    LONG_COST = 1 << LONG_BITS, /* of a long execution; binning shorter ones would slow every run */
    BINS = 2 * (64 - LONG_BITS),
};

/* Estimates of the cells that executions read, by when they had last been touched. */
typedef struct {
    uint64_t again; /* since the bin's previous execution began, as when a list is scanned again */
    uint64_t earlier; /* before that but within the streak, as in the chains of a hash table */
    uint64_t fresh;   /* before the streak, or never */
} Reads;

typedef struct {
    uint64_t count, cost;
    uint64_t streak_squares; /* the sum of the squares of the streaks' lengths */
    uint64_t longest_streak;
    uint64_t early, late; /* executions before the next bin came into use, and after its last use */
    Reads reads;
} Bin;

/* `cost` is at least LONG_COST. */
static inline unsigned bin_of(uint64_t cost)
{
    const uint64_t root_of_two = 0xb504f333f9de6484U; /* times 2^63 */
    unsigned zeros = __builtin_clzll(cost);
    return 2 * (63 - zeros - LONG_BITS) + (cost << zeros >= root_of_two);
}

/* The order of merges does not change the result. */
static inline void bin_merge(Bin *into, const Bin *from)
{
    into->count = add_capped(into->count, from->count);
    into->cost = add_capped(into->cost, from->cost);
    into->streak_squares = add_capped(into->streak_squares, from->streak_squares);
    if (into->longest_streak < from->longest_streak)
        into->longest_streak = from->longest_streak;
    into->early = add_capped(into->early, from->early);
    into->late = add_capped(into->late, from->late);
    into->reads.again = add_capped(into->reads.again, from->reads.again);
    into->reads.earlier = add_capped(into->reads.earlier, from->reads.earlier);
    into->reads.fresh = add_capped(into->reads.fresh, from->reads.fresh);
}

#endif
