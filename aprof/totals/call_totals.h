/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What is summed up for one edge: its calls, and the order in which their input sizes came. Tuples
 * forget that order, yet it is what tells a scan of a growing list from a scan of a fixed table. */
#ifndef APROF_TOTALS_CALL_TOTALS_H
#define APROF_TOTALS_CALL_TOTALS_H

#include "totals/tuple.h"

enum {
    TIMELINE_SLICES = 16, /* at most; when they are full, neighbours join and the stride doubles */
    TIMELINE_FIRST_STRIDE = 16,
};

typedef struct {
    uint64_t size_sum, cost; /* as in CallTotals */
} Slice;

/* One run's calls, in the order in which they ended, cut into slices of `stride` calls. The last
 * slice may have fewer. */
typedef struct {
    uint64_t calls, stride;
    Slice slices[TIMELINE_SLICES];
} Timeline;

typedef struct {
    uint64_t calls;
    uint64_t cost; /* cumulative, of the calls where the callee was not already pending */
    uint64_t size_sum, size_max;
    uint64_t rises, falls; /* calls with a larger, or a smaller, size than the previous call's */
} CallTotals;

static inline size_t timeline_length(const Timeline *timeline)
{
    return timeline->calls ? (timeline->calls - 1) / timeline->stride + 1 : 0;
}

static inline uint64_t timeline_slice_calls(const Timeline *timeline, size_t slice)
{
    uint64_t left = timeline->calls - slice * timeline->stride;
    return left < timeline->stride ? left : timeline->stride;
}

#endif
