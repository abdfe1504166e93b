/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A tuple sums up the activations of one routine that had one input size. */
#ifndef APROF_TOTALS_TUPLE_H
#define APROF_TOTALS_TUPLE_H

#include "base/host.h"

/* Squares pass 2^64 in ordinary runs, and so can a sum that counts every level of a recursion. */
typedef unsigned __int128 __attribute__((aligned(8))) Wide;

/* Reads of cells that the kernel or another thread had filled. */
typedef struct {
    uint64_t kernel, thread;
} Origins;

typedef struct {
    uint64_t size, calls;
    uint64_t min, max; /* of the cumulative cost */
    Wide sum, squares;
    uint64_t real_sum; /* `sum` over outermost activations, so that a recursion counts once */
    uint64_t self_sum, self_min, self_max;
    Wide self_squares;
    Origins input, self_input;
} Tuple;

/* A tuple of no calls, which any other can be merged into. */
static inline Tuple tuple_empty(uint64_t size)
{
    return (Tuple){.size = size, .min = UINT64_MAX, .self_min = UINT64_MAX};
}

/* Sums stop at their type's limit rather than wrap. No run gets there; made-up files can. */
static inline uint64_t add_capped(uint64_t a, uint64_t b)
{
    return a + b < a ? UINT64_MAX : a + b;
}

static inline void origins_add(Origins *sum, Origins more)
{
    sum->kernel = add_capped(sum->kernel, more.kernel);
    sum->thread = add_capped(sum->thread, more.thread);
}

/* Adds one activation, and leaves `input` and `self_input` to the caller. `real` is `cost`, or 0 if
 * it was recursive. */
ALWAYS_INLINE void tuple_count(Tuple *tuple, uint64_t cost, uint64_t self, uint64_t real)
{
    tuple->calls++;
    tuple->sum += cost;
    tuple->squares += (Wide)cost * cost;
    tuple->real_sum += real;
    tuple->self_sum += self;
    tuple->self_squares += (Wide)self * self;
    if (UNLIKELY(cost < tuple->min))
        tuple->min = cost;
    if (UNLIKELY(cost > tuple->max))
        tuple->max = cost;
    if (UNLIKELY(self < tuple->self_min))
        tuple->self_min = self;
    if (UNLIKELY(self > tuple->self_max))
        tuple->self_max = self;
}

/* Adds the calls of `from`. The order of merges does not change the result. */
void tuple_merge(Tuple *into, const Tuple *from);

#endif
