/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/control/transfers.h"

#include "engine/activation.h"
#include "tool/arch/arch.h"
#include "tool/code/catalog.h"
#include "tool/control/guest_stacks.h"
#include "tool/control/regions.h"
#include "tool/control/threads.h"
#include "tool/core/stats.h"

/* Where a transfer has led. */
typedef struct {
    CodeRange *code;
    uint64_t target, sp;
    bool entering; /* a routine begins there */
} Arrival;

static bool is_floor(const Stack *stack, const Activation *activation)
{
    return activation == stack->floor;
}

/* In the chain of tail calls that ends at `last`, the activation of this routine, or NULL. */
static const Activation *in_chain(const Stack *stack, const Activation *last,
                                  const Routine *routine)
{
    for (; !is_floor(stack, last); last--) {
        if (last->context->routine == routine)
            return last;
        if (!last->tail)
            break;
    }
    return NULL;
}

static void leave_above(const Activation *kept)
{
    while (running.top > kept) {
        region_report_if_open(running.top);
        activation_leave();
    }
}

/* Whether the arrival is in the caller's routine; or, while callers have no frame, in theirs. */
static bool goes_on_below(const Stack *stack, const Activation *caller, Arrival to)
{
    for (; !is_floor(stack, caller) && caller->frame.entry_sp == to.sp; caller--)
        if (caller->context->routine == to.code->owner)
            return true;
    return in_chain(stack, caller, to.code->owner);
}

/* With a link register, the arrival's stack pointer may be both the one that `last` began with and
 * that of its caller's body. It has ended if it had a frame, if this is its return address, or if
 * the code is a caller's and not its own. `last` stands for its whole chain of tail calls. */
static bool has_ended(const Stack *stack, const Activation *last, const Activation *caller,
                      Arrival to)
{
    bool has_frame = last != stack_top(stack) && last[1].frame.entry_sp < to.sp;
    if (has_frame || last->frame.return_to == to.target)
        return true;
    return !to.entering && !in_chain(stack, last, to.code->owner) &&
           goes_on_below(stack, caller, to);
}

/* The activation whose frame holds the stack pointer. */
static const Activation *holder_of(const Stack *stack, Arrival to)
{
    const Activation *holder = stack_top(stack);
    while (!is_floor(stack, holder) && holder->frame.entry_sp < to.sp)
        holder--;
    while (arch_has_link_register() && !is_floor(stack, holder) &&
           holder->frame.entry_sp == to.sp) {
        const Activation *first = holder;
        while (first->tail && !is_floor(stack, first - 1))
            first--;
        if (!has_ended(stack, holder, first - 1, to))
            break;
        holder = first - 1;
    }
    return holder;
}

void tail_call(LiveEdge *edge)
{
    const Activation *top = running.top;
    Frame frame = top->frame;
    bool tail = true;
    const Activation *again =
        activation_is_pending(edge->callee) ? in_chain(running.stack, top, edge->routine) : NULL;
    if (again == top) /* a loop */
        return;
    if (again) {
        frame = again->frame;
        tail = again->tail;
        leave_above(again - 1);
    }
    activation_enter(edge, frame, tail);
    arch_mark_return_address(frame.entry_sp);
}

/* Whether code that is jumped to with this stack pointer is the start of a routine. Without a name,
 * only the stack tells a routine from a cold part, which runs in a frame that is already set up,
 * and only the stack or the link register tells it from the place after a call. */
static bool is_entry(const CodeRange *code, uint64_t target, uint64_t sp)
{
    if (code->kind == CODE_GAP)
        return arch_fits_entry(sp) && !(arch_has_link_register() && thread_link() == target);
    return target == code->range.start &&
           (code->kind == CODE_NAMED || (code->kind == CODE_NAMELESS && arch_fits_entry(sp)));
}

static Arrival arrival_at(uint64_t target, uint64_t sp)
{
    CodeRange *code = code_at(target);
    return (Arrival){code, target, sp, is_entry(code, target, sp)};
}

/* Ends the activations that the stack pointer has left, and puts the code range's routine on top.
 */
static void land(const Site *site, Arrival to)
{
    const Stack *stack = running.stack;
    CodeRange *code = to.code;
    leave_above(holder_of(stack, to));
    const Activation *top = running.top;
    bool empty = is_floor(stack, top);
    bool is_tail_call = to.entering && !empty && top->frame.entry_sp == to.sp;
    if (is_tail_call) {
        tail_call(edge_to(site, code, to.target));
        return;
    }
    if (!empty && code->kind != CODE_NAMED) {
        if (!code->owner && code->kind != CODE_GAP)
            code->owner = routine_around(top);
        if (code->owner != code->own || code->kind == CODE_GAP)
            return;
    }
    const Routine *routine = empty || to.entering ? code_routine(code, to.target) : code->owner;
    const Activation *pending = in_chain(stack, top, routine);
    if (pending && !to.entering) {
        if (routine_around(top) != routine)
            leave_above(pending);
    } else if (empty || to.entering) {
        activation_enter(live_edge(top->context, site, routine),
                         (Frame){{to.sp}, to.entering ? thread_link() : 0}, false);
        if (to.entering)
            arch_mark_return_address(to.sp);
    } else { /* a jump into the body of another routine, as to an ending that two share */
        activation_enter(live_edge(top->context, site, routine), top->frame, true);
    }
}

/* Whether the stack, whose stack pointer was `low`, can go on there. */
static bool can_resume(const GuestStack *candidate, uint64_t low, Arrival to)
{
    const Stack *stack = candidate->shadow;
    if (!low || to.sp < low || is_floor(stack, stack_top(stack)) ||
        to.sp > stack->floor[1].frame.entry_sp)
        return false;
    return !to.code->owner || in_chain(stack, holder_of(stack, to), to.code->owner);
}

/* The stack that goes on in the middle of this code range, or NULL. A coroutine's stack may lie
 * inside another stack's frame, so the innermost is tried first. */
static GuestStack *stack_resumed(Arrival to)
{
    uint64_t own_low = in_flight.moved_from;
    GuestStack *nearest = guest_stack_suspended_below(to.sp);
    bool own = can_resume(guest_stack, own_low, to);
    if (nearest && (!own || nearest->suspended_sp > own_low) &&
        can_resume(nearest, nearest->suspended_sp, to))
        return nearest;
    if (own)
        return guest_stack;
    for (GuestStack *under = guest_stack->interrupted; under; under = under->interrupted)
        if (can_resume(under, under->suspended_sp, to))
            return under;
    GuestStack *home = guest->home;
    return home && can_resume(home, home->suspended_sp, to) ? home : NULL;
}

/* Whether the stack pointer only moved up within the top frame, as when a variable-length array
 * goes out of scope. */
static bool stays_in_frame(uint64_t sp)
{
    return in_flight.moved_from <= sp && sp <= running.top->frame.entry_sp;
}

static void warn_of_segments(const char *cause)
{
    catalog_warn(WARNING_LIMIT,
                 text_format("The stack of %s grows in segments, as with -fsplit-stack, and %s. "
                             "Calls may be counted twice, and costs may lack deeper calls.",
                             VG_(args_the_exename), cause));
}

/* Finds out what a move of the stack pointer meant, and switches to that stack. Returns false if it
 * is a new one. */
static bool follow_move(Arrival arrival)
{
    uint64_t sp = arrival.sp;
    bool entering = arrival.entering || arrival.code->kind == CODE_STUB;
    uint64_t from = in_flight.moved_from;
    uint64_t to = in_flight.moved_to;
    in_flight.moved = false;
    if (entering && sp == running.top->frame.entry_sp)
        return true;
    if (guest_stack->has_segments && !stays_in_frame(to))
        warn_of_segments("it jumps between them, as by an exception, longjmp or alloca");
    GuestStack *next = guest_stack_suspended_below(to);
    if (entering)
        next = NULL;
    else if (!next || next->suspended_sp != to)
        next = stays_in_frame(to) || stays_in_frame(sp) ? guest_stack : stack_resumed(arrival);
    next = next ? next : guest_stack_find_copied(arrival.target, sp);
    /* Go's threads have their stacks amid those of the goroutines. */
    if (!next && !entering && to < from && guest_stack->kind != STACK_OF_COROUTINE &&
        thread_stack_has(to) && thread_stack_has(from))
        next = guest_stack;
    if (next) {
        if (next != guest_stack)
            guest_stack_switch(next, from);
        arch_elements_done = 0; /* of a copy that faulted, and whose handler jumped out */
        return true;
    }
    guest_stack_switch(guest_stack_new(STACK_OF_COROUTINE, guest->log), from);
    guest_stack_set_origin(guest_stack, sp);
    return false;
}

/* If a supposed coroutine returns from its root into a frame of another guest stack, it was really
 * a part of that stack. Ends it, and goes on there. */
static void rejoin(Arrival to)
{
    if (!is_floor(running.stack, holder_of(running.stack, to)))
        return;
    in_flight.moved_from = to.sp;
    GuestStack *whole = stack_resumed(to);
    if (whole)
        guest_stack_leave_for(whole);
}

void follow_transfer(Site *site, uint64_t target, uint64_t sp)
{
    tool_stats.irregular_transfers++;
    Arrival to = arrival_at(target, sp);
    if (in_flight.moved)
        follow_move(to);
    else if (!to.entering && to.code->owner && guest_stack->kind == STACK_OF_COROUTINE)
        rejoin(to);
    if (to.code->kind == CODE_STUB)
        in_flight.stub_site = site;
    else
        land(site, to);
}

void follow_move_before_call(const Site *site, uint64_t sp)
{
    uint64_t from = in_flight.moved_from;
    Arrival call = {site->code, site->address, arch_sp_before_call(sp), false};
    Arrival move = call;
    move.sp = VG_MAX(call.sp, in_flight.moved_to);
    if (follow_move(move))
        land(NULL, call);
    else
        guest_stack->caller_sp = from;
}

bool follow_call_into_body(const Site *site, const CodeRange *code, uint64_t sp)
{
    if (!site->code->changes_segment) {
        if (guest_stack->caller_sp && is_floor(running.stack, running.top))
            warn_of_segments("it has no symbol __morestack");
        return false;
    }
    Activation *caller = running.top;
    while (!is_floor(running.stack, caller) && caller->context->routine != code->owner)
        caller--;
    if (is_floor(running.stack, caller))
        return false;
    leave_above(caller);
    caller->frame = (Frame){{sp}, site->return_to};
    arch_mark_return_address(sp);
    guest_stack->has_segments = true;
    return true;
}

void follow_stack_start(uint64_t target, uint64_t sp)
{
    Arrival to = arrival_at(target, sp);
    guest_stack_set_origin(guest_stack, sp);
    if (to.code->kind != CODE_STUB)
        land(NULL, to);
}

void follow_root_return(uint64_t target, uint64_t sp)
{
    GuestStack *caller = guest_stack_suspended_below(guest_stack->caller_sp);
    if (!caller || caller->suspended_sp != guest_stack->caller_sp) {
        follow_transfer(NULL, target, sp);
        return;
    }
    /* The caller had pointed the stack pointer at other memory before its call. It goes on there
     * until it moves it back. */
    uint64_t low = caller->suspended_sp;
    guest_stack_leave_for(caller);
    stack_moved(low, sp);
}
