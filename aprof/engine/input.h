/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Counting input: what a read of an old cell does to the sizes of the pending activations. */
#ifndef APROF_ENGINE_INPUT_H
#define APROF_ENGINE_INPUT_H

#include "base/arch/lanes.h"
#include "engine/recent_reads.h"
#include "engine/stack.h"

/* Finds the newest activation that had already begun at the time `seen`, and returns how far below
 * the top it is. `seen` must be earlier than the top activation. The answer is most often the
 * parent or the grandparent. The next nearest are compared all at once, as a branch on each would
 * mostly be mispredicted. A binary search finds the others, so a recursion costs the logarithm of
 * its depth.
 */
ALWAYS_INLINE size_t ancestor_distance(Stamp seen)
{
    if (running.begin[-1] <= seen)
        return 1;
    if (running.begin[-2] <= seen)
        return 2;
    const Lanes *near = (const Lanes *)(running.begin - NEAR_ANCESTORS);
    Lanes time = lanes_of(seen);
    unsigned later = lanes_bits4(near[0] > time, near[1] > time, near[2] > time, near[3] > time);
    if (LIKELY(!(later & 1)))
        return NEAR_ANCESTORS + 1 - (unsigned)__builtin_ctz(later | 1U << NEAR_ANCESTORS);
    const Stamp *found = running.stack->begins;
    for (size_t left = running.begin - NEAR_ANCESTORS - found; left > 1; left -= left / 2)
        found += found[left / 2] <= seen ? left / 2 : 0;
    return running.begin - found;
}

/* Counts cells that are new to every activation; `seen` says who wrote them. */
ALWAYS_INLINE void count_new_input(Stamp seen, int64_t cells)
{
    running.top->size += cells;
    if (seen != WRITER_UNKNOWN) {
        Origins *input = &activation_extra(running.top)->self_input;
        *(seen == WRITER_KERNEL ? &input->kernel : &input->thread) += cells;
    }
}

/* Counts cells that the activation at this distance has seen, but that are new to all newer ones.
 */
ALWAYS_INLINE void count_input_since(size_t distance, int64_t cells)
{
    Activation *top = running.top;
    top->size += cells;
    (top - distance)->size -= cells;
}

/* Counts cells that the thread reads now, and last accessed at `seen`. */
ALWAYS_INLINE void count_input(Stamp seen, int64_t cells)
{
    if (UNLIKELY(seen < TICK))
        count_new_input(seen, cells);
    else if (LIKELY(seen < *running.begin))
        count_input_since(ancestor_distance(seen), cells);
}

#endif
