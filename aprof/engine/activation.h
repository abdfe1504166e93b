/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Calls and returns on the running stack. Each takes constant time on average. A return adds the
 * activation's input size and cost to its tuple, to its edge, and to its parent. */
#ifndef APROF_ENGINE_ACTIVATION_H
#define APROF_ENGINE_ACTIVATION_H

#include "engine/stack.h"

/* Begins an activation of the edge's callee. The edge's caller must be the top activation's
 * context, or for a tail call, that of an activation that has just ended. */
void activation_enter(LiveEdge *edge, Frame frame, bool tail);
void activation_leave(void);

/* Records the top activation under this size. Its parent still gets the measured one. */
void activation_declare_size(uint64_t size);

/* Work that the top activation has done itself, and that turns out to be worth a call. */
typedef struct {
    uint64_t cost, size;
    Stamp begin;
    uint32_t cells_read_before;
} PastWork;

/* Counts it as a call along the edge, which ends now. */
void activation_split_off(LiveEdge *edge, PastWork work);

/* Whether the running stack has an activation of this context's routine. */
bool activation_is_pending(const LiveContext *context);

void activations_stop(void);

/* Counts the activation that has just been popped in the bins of its edge. */
void activation_count_long(uint64_t cost);
void activation_count_long_without_sizes(uint64_t cost);

/* The hot path. activation_try_enter() and activation_try_leave() are inline forms of
 * activation_enter() and activation_leave(). If a cache misses or an array is full, they do nothing
 * and return false. They call no function but as their last step, so their caller has no register
 * to save. */

ALWAYS_INLINE void activation_push(LiveEdge *edge, Frame frame, bool tail, Sizing sizing)
{
    LiveContext *context = edge->callee;
    LiveContext *flat = context->flat;
    Activation *activation = running.top + 1;
    running.top = activation;
    running.begin++;
    if (sizing) {
        *running.begin = running.current = running.now += TICK;
        activation->size = 0;
        activation->cells_read_before = running.cells_read;
    }
    activation->outermost = !flat->pending;
    flat->pending = true;
    activation->tail = tail;
    activation->context = context;
    activation->edge = edge;
    activation->cost_before = running.counters[COST_COUNTER];
    activation->children_cost = 0;
    activation->nested_before = edge->flat->nested_cost;
    activation->frame = frame;
}

ALWAYS_INLINE bool activation_try_enter(LiveEdge *edge, Frame frame, bool tail, Sizing sizing)
{
    if (UNLIKELY((sizing && running.now >= CLOCK_LIMIT) || running.top >= running.stack->last ||
                 edge->callee->flat->quick_serial != running.quick_serial))
        return false;
    activation_push(edge, frame, tail, sizing);
    return true;
}

/* Returns its cost. */
ALWAYS_INLINE uint64_t activation_pop(Sizing sizing)
{
    const Activation *activation = running.top--;
    running.begin--;
    if (sizing) {
        stack_note_top();
        running.top->size += activation->size;
    }
    uint64_t cost = running.counters[COST_COUNTER] - activation->cost_before;
    running.top->children_cost += cost;
    activation->context->flat->pending = !activation->outermost;
    return cost;
}

ALWAYS_INLINE void activation_end(Tuple *tuple, uint64_t size, Sizing sizing)
{
    const Activation *activation = running.top;
    uint64_t cost = activation_pop(sizing);
    uint64_t real = activation->outermost ? cost : 0;
    live_edge_count(activation->edge->flat, size, real, sizing);
    tuple_count(tuple, cost, cost - activation->children_cost, real);
    if (cost >= LONG_COST)
        (sizing ? activation_count_long : activation_count_long_without_sizes)(cost);
}

ALWAYS_INLINE bool activation_try_leave(Sizing sizing)
{
    const Activation *activation = running.top;
    const LiveContext *context = activation->context;
    const LiveEdge *edge = activation->edge->flat;
    uint64_t size = sizing ? activation->size : 0;
    LiveTuple *kept = sizing ? *tuple_slot(context, size) : context->latest;
    if (UNLIKELY((sizing ? kept->context != context || kept->tuple.size != size : !kept) ||
                 activation->has || context->flat->quick_serial != running.quick_serial ||
                 edge->totals.calls + 1 == edge->slice_end))
        return false;
    activation_end(&kept->tuple, size, sizing);
    return true;
}

#endif
