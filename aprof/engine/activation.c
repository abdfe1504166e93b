/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "engine/activation.h"

#include "engine/clock.h"

/* Notes that a routine is pending on a stack, while its flat context holds another stack's flag. */
typedef struct {
    const LiveContext *flat;
    uint64_t stack_serial;
} Parked;

static Index parked = {.key_words = 2};

void activations_stop(void)
{
    REQUIRE(!parked.count);
    index_free(&parked);
}

/* Makes `flat->pending` true or false for the running stack. A context holds that flag for one
 * stack only, and those of the others are parked in an index. So the common case takes one
 * comparison, and a switch of stacks takes no time in proportion to their depth. */
static void recall_pending(LiveContext *flat)
{
    if (flat->stack_serial == running.stack->serial)
        return;
    if (flat->pending) {
        Parked *other = host_alloc(sizeof *other);
        *other = (Parked){flat, flat->stack_serial};
        index_add(&parked, other);
    }
    flat->stack_serial = running.stack->serial;
    Parked *own = index_find(&parked, &(Parked){flat, flat->stack_serial});
    flat->pending = own;
    if (own) {
        index_remove(&parked, own);
        host_free(own);
    }
}

bool activation_is_pending(const LiveContext *context)
{
    recall_pending(context->flat);
    return context->flat->pending;
}

void activation_enter(LiveEdge *edge, Frame frame, bool tail)
{
    if (running.now >= CLOCK_LIMIT)
        clock_renumber();
    if (running.top == running.stack->last)
        stack_grow();
    recall_pending(edge->callee->flat);
    REQUIRE(activation_try_enter(edge, frame, tail));
}

void activation_declare_size(uint64_t size)
{
    Extra *extra = activation_extra(running.top);
    extra->declared = true;
    extra->declared_size = size;
}

/* Adds the top activation's Extra to its tuple and its parent's, clears it, and returns the tuple.
 */
static Tuple *count_extra(Activation *activation)
{
    Extra *extra = activation_extra(activation);
    Tuple *tuple = live_tuple(activation->context,
                              extra->declared ? extra->declared_size : (uint64_t)activation->size);
    origins_add(&extra->children_input, extra->self_input);
    origins_add(&tuple->input, extra->children_input);
    origins_add(&tuple->self_input, extra->self_input);
    origins_add(&activation_extra(activation - 1)->children_input, extra->children_input);
    *extra = (Extra){0};
    activation->has_extra = false;
    return tuple;
}

/* A recursive call counts without the calls from the same site inside it. So a recursion that does
 * a loop's work looks like that loop. */
void activation_count_long(uint64_t cost)
{
    const Activation *ended = running.top + 1;
    LiveEdge *edge = ended->edge->flat;
    uint64_t nested = edge->nested_cost - ended->nested_before;
    uint64_t own = nested < cost ? cost - nested : 0;
    if (!ended->outermost)
        edge->nested_cost += own;
    if (own >= LONG_COST)
        repetition_count(&edge->repetition, own, running.begin[1],
                         nested ? 0 : running.cells_read - ended->cells_read_before);
}

void activation_leave(void)
{
    Activation *activation = running.top;
    LiveEdge *edge = activation->edge->flat;
    Tuple *tuple = activation->has_extra ? count_extra(activation)
                                         : live_tuple(activation->context, activation->size);
    recall_pending(activation->context->flat);
    activation_pop(tuple, tuple->size);
    if (edge->totals.calls == edge->slice_end)
        live_edge_end_slice(edge);
}
