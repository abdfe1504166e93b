/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What activations use besides their cost, in a few kinds that the tool names, such as bytes of
 * the heap. An amount counts for the top activation and all under it, and is the *own* of any one
 * of them. A return adds it to a tuple and to the edge, as it does the cost. An activation that
 * uses nothing pays nothing for this. */
#ifndef APROF_ENGINE_USAGE_H
#define APROF_ENGINE_USAGE_H

#include "engine/stack.h"

/* The Usage of an activation of the running stack, which is marked as having one. It stays where
 * it is until a newer activation gets its own. */
static inline Usage *usage_of(Activation *activation)
{
    Stack *stack = running.stack;
    size_t depth = activation - stack->floor, count = stack->usage_count;
    if (UNLIKELY(depth >= count)) {
        stack->usage_count = depth + depth / 2 + 1;
        stack->usages =
            host_grow(stack->usages, count * sizeof(Usage), stack->usage_count * sizeof(Usage));
    }
    activation->has |= HAS_USAGE;
    return &stack->usages[depth];
}

static inline EdgeUsage *usage_along(LiveEdge *flat, size_t kind)
{
    if (UNLIKELY(!flat->usage))
        flat->usage = arena_alloc(&running.live->measurements, USAGES * sizeof(EdgeUsage));
    return &flat->usage[kind];
}

/* `from` is an edge out of `owner`, whose site is charged. */
static inline void usage_add(size_t kind, uint64_t amount, Activation *owner, LiveEdge *from)
{
    usage_of(running.top)->all[kind] += amount;
    usage_of(owner)->self[kind] += amount;
    EdgeUsage *site = usage_along(from->flat, kind);
    site->charged += amount;
    site->charges++;
}

static inline Tuple *usage_tuple(LiveTuple *kept, size_t kind)
{
    Arena *arena = &running.live->measurements;
    if (UNLIKELY(!kept->usage))
        kept->usage = arena_alloc(arena, USAGES * sizeof(Tuple *));
    if (UNLIKELY(!kept->usage[kind])) {
        Tuple empty = tuple_empty(kept->tuple.size);
        kept->usage[kind] = arena_copy(arena, &empty, sizeof empty);
    }
    return kept->usage[kind];
}

/* Call it as the top activation ends. `kept` is its tuple, or NULL if it is left out. */
static inline void usage_leave(LiveTuple *kept)
{
    Activation *top = running.top;
    Usage *own = usage_of(top);
    for (size_t kind = 0; kept && kind < USAGES; kind++) {
        uint64_t all = own->all[kind], real = top->outermost ? all : 0;
        if (!all)
            continue;
        tuple_count(usage_tuple(kept, kind), all, own->self[kind], real);
        usage_along(top->edge->flat, kind)->inside += real;
        usage_of(top - 1)->all[kind] += all;
    }
    *own = (Usage){0};
    top->has &= ~HAS_USAGE;
}

#endif
