/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/control/calls.h"

#include "engine/activation.h"
#include "tool/arch/arch.h"
#include "tool/control/allocations.h"
#include "tool/control/guest_stacks.h"
#include "tool/control/transfers.h"
#include "tool/core/stats.h"

static NEVER_INLINE void call_uncached(Site *site, uint64_t target, uint64_t sp)
{
    tool_stats.slow_calls++;
    if (in_flight.moved)
        follow_move_before_call(site, sp);
    LiveEdge *edge = cached_edge(site, target);
    if (!edge) {
        CodeRange *code = code_at(target);
        if (code->kind == CODE_STUB) {
            in_flight.stub_site = site;
            return;
        }
        if (code->kind != CODE_GAP && target != code->range.start &&
            follow_call_into_body(site, code, sp))
            return;
        edge = edge_to(site, code, target);
    }
    site_remember(site, target, edge);
    activation_enter(edge, (Frame){{sp}, site->return_to}, false);
    arch_mark_return_address(sp);
}

void on_direct_call(Site *site, uint64_t sp)
{
    if (LIKELY(site->caller == running.top->context && !in_flight.moved &&
               activation_try_enter(site->edge, (Frame){{sp}, site->return_to}, false)))
        arch_mark_return_address(sp);
    else
        call_uncached(site, site->target, sp);
}

void on_call(Site *site, uint64_t target, uint64_t sp)
{
    bool as_before = site->reached == target && site->caller == running.top->context;
    LiveEdge *edge = LIKELY(as_before) ? site->edge : cached_edge(site, target);
    if (LIKELY(edge && !in_flight.moved &&
               activation_try_enter(edge, (Frame){{sp}, site->return_to}, false)))
        arch_mark_return_address(sp);
    else
        call_uncached(site, target, sp);
}

ALWAYS_INLINE bool returns_from_top(uint64_t target, uint64_t sp)
{
    Frame frame = running.top->frame;
    return frame.return_to == target && frame.entry_sp == arch_sp_at_entry(sp);
}

static NEVER_INLINE void return_otherwise(uint64_t target, uint64_t sp)
{
    tool_stats.slow_returns++;
    if (!returns_from_top(target, sp)) {
        follow_transfer(NULL, target, sp);
        return;
    }
    in_flight.moved = false; /* wherever the stack pointer was, it is back */
    do {
        allocation_note_return();
        if (running.top->has || !activation_try_leave())
            activation_leave();
    } while (running.top[1].tail);
    if (running.top == running.stack->floor)
        follow_root_return(target, sp);
}

void on_return(uint64_t target, uint64_t sp)
{
    if (UNLIKELY(!returns_from_top(target, sp) || running.top->tail || in_flight.moved ||
                 running.top - 1 == running.stack->floor || !activation_try_leave()))
        return_otherwise(target, sp);
}

void on_jump(Site *site, uint64_t target, uint64_t sp)
{
    if (UNLIKELY(guest_stack->kind == STACK_OF_BINDING &&
                 arch_ends_binding(guest_stack->origin, sp))) {
        guest_stack_leave_for(guest_stack->interrupted);
        on_stub_exit(target, sp);
        return;
    }
    LiveEdge *edge = cached_edge(site, target);
    if (edge && !in_flight.moved && sp == running.top->frame.entry_sp)
        tail_call(edge);
    else
        follow_transfer(site, target, sp);
}

void on_stub_exit(uint64_t target, uint64_t sp)
{
    Site *site = in_flight.stub_site;
    if (UNLIKELY(!site))
        follow_transfer(NULL, target, sp);
    else
        (site->return_to ? on_call : on_jump)(site, target, sp);
}

void on_binding(uint64_t target, uint64_t sp)
{
    if (code_at(target)->kind == CODE_STUB)
        return;
    in_flight.stub_binds = false;
    guest_stack_interrupt(STACK_OF_BINDING, NULL, sp);
    follow_stack_start(target, sp);
}

void on_stub_return(uint64_t target, uint64_t sp)
{
    (in_flight.stub_binds ? on_binding : on_stub_exit)(target, sp);
}
