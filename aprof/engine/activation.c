/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "engine/activation.h"

#include "engine/clock.h"
#include "engine/usage.h"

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
    flat->quick_serial = flat->marks ? 0 : flat->stack_serial;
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

/* Generated code counts on during a pause, in counters that nobody reads. */
static void drop_paused_cost(void)
{
    if (running.is_paused)
        running.counters[COST_COUNTER] = running.stack->cost;
}

void activation_enter(LiveEdge *edge, Frame frame, bool tail)
{
    drop_paused_cost();
    if (running.now >= CLOCK_LIMIT)
        clock_renumber();
    if (running.top == running.stack->last)
        stack_grow();
    recall_pending(edge->callee->flat);
    activation_push(edge, frame, tail, WITH_SIZES);
    if (settings.watcher)
        settings.watcher->entered();
}

void activation_declare_size(uint64_t size)
{
    if (settings.without_sizes)
        return;
    Extra *extra = activation_extra(running.top);
    extra->declared = true;
    extra->declared_size = size;
}

/* Adds the top activation's Extra to the tuple and to its parent's Extra, and clears it. */
static void count_extra(Activation *activation, Tuple *tuple)
{
    Extra *extra = activation_extra(activation);
    origins_add(&extra->children_input, extra->self_input);
    origins_add(&tuple->input, extra->children_input);
    origins_add(&tuple->self_input, extra->self_input);
    origins_add(&activation_extra(activation - 1)->children_input, extra->children_input);
    *extra = (Extra){0};
    activation->has &= ~HAS_EXTRA;
}

ALWAYS_INLINE void count_long(uint64_t cost, Sizing sizing)
{
    const Activation *ended = running.top + 1;
    live_edge_count_long(ended->edge->flat, cost, ended->nested_before, ended->outermost,
                         running.begin[1], running.cells_read - ended->cells_read_before, sizing);
}

void activation_count_long(uint64_t cost)
{
    count_long(cost, WITH_SIZES);
}

void activation_count_long_without_sizes(uint64_t cost)
{
    count_long(cost, WITHOUT_SIZES);
}

void activation_leave(void)
{
    drop_paused_cost();
    if (settings.watcher)
        settings.watcher->leaving();
    Activation *activation = running.top;
    recall_pending(activation->context->flat);
    if (running.has_paused && activation->cost_before == running.counters[COST_COUNTER]) {
        if (activation->has & HAS_EXTRA)
            count_extra(activation, &(Tuple){0});
        if (activation->has & HAS_USAGE)
            usage_leave(NULL);
        activation_pop(WITH_SIZES);
        return;
    }
    const Extra *extra = activation->has & HAS_EXTRA ? activation_extra(activation) : NULL;
    LiveTuple *kept =
        live_tuple(activation->context,
                   extra && extra->declared ? extra->declared_size : (uint64_t)activation->size);
    activation->context->latest = kept;
    Tuple *tuple = &kept->tuple;
    if (extra)
        count_extra(activation, tuple);
    if (activation->has & HAS_USAGE)
        usage_leave(kept);
    LiveEdge *edge = activation->edge->flat;
    activation_end(tuple, tuple->size, WITH_SIZES);
    if (edge->totals.calls == edge->slice_end)
        live_edge_end_slice(edge);
}

void activation_split_off(LiveEdge *edge, PastWork work)
{
    activation_enter(edge, (Frame){0}, false);
    running.top->cost_before -= work.cost;
    running.top->cells_read_before = work.cells_read_before;
    if (work.begin > running.begin[-1] && work.begin < *running.begin)
        *running.begin = work.begin;
    activation_declare_size(work.size);
    activation_leave();
}
