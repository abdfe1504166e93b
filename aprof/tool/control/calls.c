#include "tool/control/calls.h"

#include "tool/control/guest_stacks.h"
#include "tool/control/transfers.h"

static NEVER_INLINE void call_uncached(Site *site, uint64_t target, uint64_t sp)
{
    if (transit.moved)
        arrive_at_call(site, sp);
    Link *link = route_find(site, target);
    if (!link) {
        Piece *piece = piece_at(target);
        if (piece->kind == PIECE_STUB) {
            transit.stub_site = site;
            return;
        }
        link = route_add(site, piece, target);
    }
    site->caller = running.top->node;
    site->reached = target;
    site->link = link;
    activation_enter(link, (Frame){sp, site->return_to}, false);
    write_return_address(sp);
}

void on_direct_call(Site *site, uint64_t sp)
{
    if (LIKELY(site->caller == running.top->node && !transit.moved &&
               activation_try_enter(site->link, (Frame){sp, site->return_to}, false)))
        write_return_address(sp);
    else
        call_uncached(site, site->target, sp);
}

void on_call(Site *site, uint64_t target, uint64_t sp)
{
    bool as_before = site->reached == target && site->caller == running.top->node;
    Link *link = LIKELY(as_before) ? site->link : route_find(site, target);
    if (LIKELY(link && !transit.moved &&
               activation_try_enter(link, (Frame){sp, site->return_to}, false)))
        write_return_address(sp);
    else
        call_uncached(site, target, sp);
}

ALWAYS_INLINE bool returns_from_top(uint64_t target, uint64_t sp)
{
    Frame frame = running.top->frame;
    return frame.return_to == target && frame.entry_sp == sp - RETURN_ADDRESS_BYTES;
}

static NEVER_INLINE void return_otherwise(uint64_t target, uint64_t sp)
{
    if (!returns_from_top(target, sp)) {
        arrive(NULL, target, sp);
        return;
    }
    transit.moved = false; /* wherever the stack pointer was, it is back */
    do {
        if (!activation_try_leave())
            activation_leave();
    } while (running.top[1].tail);
    if (running.top == running.stack->floor)
        arrive_from_root(target, sp);
}

void on_return(uint64_t target, uint64_t sp)
{
    if (UNLIKELY(!returns_from_top(target, sp) || running.top->tail || transit.moved ||
                 running.top - 1 == running.stack->floor || !activation_try_leave()))
        return_otherwise(target, sp);
}

/* The loader's last jump comes once it has popped what the stubs pushed. */
static bool ends_binding(uint64_t sp)
{
    enum { MOST_PUSHED = 4 * sizeof(Addr) };
    return flow->kind == FLOW_BINDING && sp > flow->origin && sp - flow->origin <= MOST_PUSHED;
}

void on_jump(Site *site, uint64_t target, uint64_t sp)
{
    if (UNLIKELY(ends_binding(sp))) {
        flow_leave_for(flow->interrupted);
        on_stub_exit(target, sp);
        return;
    }
    Link *link = route_find(site, target);
    if (link && !transit.moved && sp == running.top->frame.entry_sp)
        tail_call(link);
    else
        arrive(site, target, sp);
}

void on_stub_exit(uint64_t target, uint64_t sp)
{
    Site *site = transit.stub_site;
    if (UNLIKELY(!site))
        arrive(NULL, target, sp);
    else
        (site->return_to ? on_call : on_jump)(site, target, sp);
}

void on_binding(uint64_t target, uint64_t sp)
{
    if (piece_at(target)->kind == PIECE_STUB)
        return;
    flow_interrupt(FLOW_BINDING, NULL, sp);
    arrive_at_root(target, sp);
}
