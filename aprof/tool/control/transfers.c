#include "tool/control/transfers.h"

#include "tool/control/guest_stacks.h"
#include "tool/control/regions.h"
#include "tool/control/threads.h"

static bool is_floor(const Stack *stack, const Activation *activation)
{
    return activation == stack->floor;
}

/* In the chain of tail calls that ends at `last`, the activation of this routine, or NULL. */
static const Activation *in_chain(const Stack *stack, const Activation *last,
                                  const Routine *routine)
{
    for (; !is_floor(stack, last); last--) {
        if (last->node->routine == routine)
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

/* The activation whose frame holds `sp`. */
static const Activation *holder_of(const Stack *stack, uint64_t sp)
{
    const Activation *activation = stack_top(stack);
    while (!is_floor(stack, activation) && activation->frame.entry_sp < sp)
        activation--;
    return activation;
}

void tail_call(Link *link)
{
    const Activation *top = running.top;
    Frame frame = top->frame;
    bool tail = true;
    const Activation *again =
        stack_has_pending(link->callee) ? in_chain(running.stack, top, link->routine) : NULL;
    if (again == top) /* a loop */
        return;
    if (again) {
        frame = again->frame;
        tail = again->tail;
        leave_above(again - 1);
    }
    activation_enter(link, frame, tail);
    write_return_address(frame.entry_sp);
}

/* Whether code that is jumped to with this stack pointer is the start of a routine. Without a name,
 * only the stack tells a routine from a cold part, which runs in a frame that is already set up. */
static bool is_entry(const Piece *piece, uint64_t target, uint64_t sp)
{
    if (piece->kind == PIECE_GAP)
        return arch_fits_entry(sp);
    return target == piece->range.start &&
           (piece->kind == PIECE_NAMED || (piece->kind == PIECE_NAMELESS && arch_fits_entry(sp)));
}

/* Ends the activations that the stack pointer has left, and puts the piece's routine on top. */
static void land(const Site *site, Piece *piece, uint64_t target, uint64_t sp, bool entering)
{
    const Stack *stack = running.stack;
    leave_above(holder_of(stack, sp));
    const Activation *top = running.top;
    bool empty = is_floor(stack, top);
    bool same_frame = !empty && top->frame.entry_sp == sp;
    if (!empty && piece->kind != PIECE_NAMED && !(entering && same_frame)) {
        if (!piece->owner && piece->kind != PIECE_GAP)
            piece->owner = routine_around(top);
        if (piece->owner != piece->own || piece->kind == PIECE_GAP)
            return;
    }
    if (entering && same_frame) {
        tail_call(route_add(site, piece, target));
        return;
    }
    const Routine *routine = empty || entering ? piece_routine(piece, target) : piece->owner;
    const Activation *pending = in_chain(stack, top, routine);
    if (pending && !entering) {
        if (routine_around(top) != routine)
            leave_above(pending);
    } else if (empty || entering) {
        activation_enter(ledger_link(top->node, site, routine), (Frame){sp, 0}, false);
        if (entering)
            write_return_address(sp);
    } else { /* a jump into the body of another routine, as to an ending that two share */
        activation_enter(ledger_link(top->node, site, routine), top->frame, true);
    }
}

/* Whether the flow, whose stack pointer was `low`, can go on in this piece with `sp`. */
static bool can_resume(const Flow *candidate, uint64_t low, const Piece *piece, uint64_t sp)
{
    const Stack *stack = candidate->stack;
    if (!low || sp < low || is_floor(stack, stack_top(stack)) ||
        sp > stack->floor[1].frame.entry_sp)
        return false;
    return !piece->owner || in_chain(stack, holder_of(stack, sp), piece->owner);
}

/* The flow that goes on in the middle of this piece, or NULL. A coroutine's stack may lie inside
 * another flow's frame, so the innermost is tried first. */
static Flow *flow_resumed(const Piece *piece, uint64_t sp)
{
    uint64_t own_low = transit.moved_from;
    Flow *nearest = flow_suspended_below(sp);
    bool own = can_resume(flow, own_low, piece, sp);
    if (nearest && (!own || nearest->low > own_low) && can_resume(nearest, nearest->low, piece, sp))
        return nearest;
    if (own)
        return flow;
    for (Flow *under = flow->interrupted; under; under = under->interrupted)
        if (can_resume(under, under->low, piece, sp))
            return under;
    Flow *home = thread_home();
    return home && can_resume(home, home->low, piece, sp) ? home : NULL;
}

/* A frame that is cut back, as at the end of an array's scope, or one that grows. */
static bool stays_in_frame(uint64_t sp)
{
    return transit.moved_from <= sp && sp <= running.top->frame.entry_sp;
}

/* Finds out what a move of the stack pointer meant, and switches to that flow. Returns false if it
 * is a new one. */
static bool follow_move(const Piece *piece, uint64_t sp, bool entering)
{
    uint64_t from = transit.moved_from;
    uint64_t to = transit.moved_to;
    transit.moved = false;
    if (entering && sp == running.top->frame.entry_sp)
        return true;
    Flow *next = flow_suspended_below(to);
    if (entering)
        next = NULL;
    else if (!next || next->low != to)
        next = stays_in_frame(to) || stays_in_frame(sp) ? flow : flow_resumed(piece, sp);
    if (!next && !entering && to < from && thread_stack_has(to) && thread_stack_has(from))
        next = flow;
    if (next) {
        if (next != flow)
            flow_switch(next, from);
        transit.string_elements = 0; /* of a copy that faulted, and whose handler jumped out */
        return true;
    }
    flow_switch(flow_new(FLOW_COROUTINE, thread_log()), from);
    flow_set_origin(flow, sp);
    return false;
}

/* A flow that returns from its root into another flow's frame was only ever a part of that one. */
static void rejoin(const Piece *piece, uint64_t sp)
{
    if (!is_floor(running.stack, holder_of(running.stack, sp)))
        return;
    transit.moved_from = sp;
    Flow *whole = flow_resumed(piece, sp);
    if (whole)
        flow_leave_for(whole);
}

void arrive(Site *site, uint64_t target, uint64_t sp)
{
    Piece *piece = piece_at(target);
    bool entering = is_entry(piece, target, sp);
    if (transit.moved)
        follow_move(piece, sp, entering || piece->kind == PIECE_STUB);
    else if (!entering && piece->owner && flow->kind == FLOW_COROUTINE)
        rejoin(piece, sp);
    if (piece->kind == PIECE_STUB)
        transit.stub_site = site;
    else
        land(site, piece, target, sp, entering);
}

void arrive_at_call(const Site *site, uint64_t sp)
{
    uint64_t from = transit.moved_from;
    uint64_t before = sp + RETURN_ADDRESS_BYTES;
    if (follow_move(site->piece, before > transit.moved_to ? before : transit.moved_to, false))
        land(NULL, site->piece, site->address, before, false);
    else
        flow->caller_low = from;
}

void arrive_at_root(uint64_t target, uint64_t sp)
{
    Piece *piece = piece_at(target);
    flow_set_origin(flow, sp);
    if (piece->kind != PIECE_STUB)
        land(NULL, piece, target, sp, is_entry(piece, target, sp));
}

void arrive_from_root(uint64_t target, uint64_t sp)
{
    Flow *caller = flow_suspended_below(flow->caller_low);
    if (!caller || caller->low != flow->caller_low) {
        arrive(NULL, target, sp);
        return;
    }
    /* The caller goes on, for now on the stack that it lent. */
    uint64_t low = caller->low;
    flow_leave_for(caller);
    stack_moved(low, sp);
}
