/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Follows the calls of allocators. Only the outermost counts, so `new` that calls malloc that maps
 * memory is one request. The allocator itself runs as it would. */
#ifndef APROF_TOOL_CONTROL_ALLOCATIONS_H
#define APROF_TOOL_CONTROL_ALLOCATIONS_H

#include "tool/control/guest_stacks.h"
#include "tool/measures/allocators.h"

/* Generated code calls these at the first instruction of a routine that only frees, and of any
 * other allocator. */
void on_free(uint64_t address);
void on_allocation(const Allocator *allocator, uint64_t is_standard, uint64_t first,
                   uint64_t second, uint64_t third, uint64_t fourth);

bool allocation_is_pending(void);

void allocation_end(void);
void allocation_end_inner(void);

/* Call it before the top activation ends by a return. */
ALWAYS_INLINE void allocation_note_return(void)
{
    ptrdiff_t depth = running.top - running.stack->floor;
    if (guest_stack->request.depth == depth)
        allocation_end();
    else if (guest_stack->request.inner_depth == depth)
        allocation_end_inner();
}

#endif
