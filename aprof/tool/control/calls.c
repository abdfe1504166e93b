/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/control/calls.h"

#include "engine/activation.h"
#include "tool/arch/arch.h"
#include "tool/control/allocations.h"
#include "tool/control/guest_stacks.h"
#include "tool/control/transfers.h"
#include "tool/core/options.h"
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

ALWAYS_INLINE bool try_enter(LiveEdge *edge, Frame frame, bool tail, Sizing sizing)
{
    if (UNLIKELY(in_flight.moved || !activation_try_enter(edge, frame, tail, sizing)))
        return false;
    if (sizing)
        arch_mark_return_address(frame.entry_sp);
    return true;
}

ALWAYS_INLINE void direct_call(Site *site, uint64_t sp, Sizing sizing)
{
    if (UNLIKELY(site->caller != running.top->context ||
                 !try_enter(site->edge, (Frame){{sp}, site->return_to}, false, sizing)))
        call_uncached(site, site->target, sp);
}

ALWAYS_INLINE LiveEdge *known_edge(const Site *site, uint64_t target)
{
    bool as_before = site->reached == target && site->caller == running.top->context;
    return LIKELY(as_before) ? site->edge : cached_edge(site, target);
}

ALWAYS_INLINE void call(Site *site, uint64_t target, uint64_t sp, Sizing sizing)
{
    LiveEdge *edge = known_edge(site, target);
    if (UNLIKELY(!edge || !try_enter(edge, (Frame){{sp}, site->return_to}, false, sizing)))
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
        if (running.top->has || !activation_try_leave(WITH_SIZES))
            activation_leave();
    } while (running.top[1].tail);
    if (running.top == running.stack->floor)
        follow_root_return(target, sp);
}

ALWAYS_INLINE void leave(uint64_t target, uint64_t sp, Sizing sizing)
{
    if (UNLIKELY(!returns_from_top(target, sp) || in_flight.moved ||
                 running.top - 1 == running.stack->floor || running.top->tail ||
                 !activation_try_leave(sizing)))
        return_otherwise(target, sp);
}

/* The loader pops what the stubs pushed, and only then jumps to the routine that it has found. */
static bool ends_binding(uint64_t sp)
{
    enum { MOST_PUSHED = 4 * sizeof(Addr) };
    return guest_stack->kind == STACK_OF_BINDING && sp > guest_stack->origin &&
           sp - guest_stack->origin <= MOST_PUSHED;
}

static NEVER_INLINE void jump_otherwise(Site *site, uint64_t target, uint64_t sp)
{
    if (ends_binding(sp)) {
        guest_stack_leave_for(guest_stack->interrupted);
        call_helpers()->stub_exit(target, sp);
        return;
    }
    LiveEdge *edge = cached_edge(site, target);
    if (edge && !in_flight.moved && sp == running.top->frame.entry_sp) {
        site_remember(site, target, edge);
        tail_call(edge);
    } else {
        follow_transfer(site, target, sp);
    }
}

/* If the callee's flag is another stack's, the activation is not entered here anyway. */
ALWAYS_INLINE void jump(Site *site, uint64_t target, uint64_t sp, Sizing sizing)
{
    LiveEdge *edge = known_edge(site, target);
    if (UNLIKELY(!edge || guest_stack->kind == STACK_OF_BINDING ||
                 sp != running.top->frame.entry_sp || edge->callee->flat->pending ||
                 !try_enter(edge, running.top->frame, true, sizing)))
        jump_otherwise(site, target, sp);
}

#define DEFINE_HELPERS(name, sizing)                                                               \
    static void direct_call_##name(Site *site, uint64_t sp)                                        \
    {                                                                                              \
        direct_call(site, sp, sizing);                                                             \
    }                                                                                              \
    static void call_##name(Site *site, uint64_t target, uint64_t sp)                              \
    {                                                                                              \
        call(site, target, sp, sizing);                                                            \
    }                                                                                              \
    static void leave_##name(uint64_t target, uint64_t sp)                                         \
    {                                                                                              \
        leave(target, sp, sizing);                                                                 \
    }                                                                                              \
    static void jump_##name(Site *site, uint64_t target, uint64_t sp)                              \
    {                                                                                              \
        jump(site, target, sp, sizing);                                                            \
    }                                                                                              \
    static void stub_exit_##name(uint64_t target, uint64_t sp)                                     \
    {                                                                                              \
        Site *site = in_flight.stub_site;                                                          \
        if (UNLIKELY(!site))                                                                       \
            follow_transfer(NULL, target, sp);                                                     \
        else                                                                                       \
            (site->return_to ? call_##name : jump_##name)(site, target, sp);                       \
    }                                                                                              \
    static const CallHelpers name = {direct_call_##name, call_##name, jump_##name, leave_##name,   \
                                     stub_exit_##name};

DEFINE_HELPERS(sized, WITH_SIZES)
DEFINE_HELPERS(unsized, WITHOUT_SIZES)

const CallHelpers *call_helpers(void)
{
    return settings.without_sizes && options.fast_path ? &unsized : &sized;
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
    (in_flight.stub_binds ? on_binding : call_helpers()->stub_exit)(target, sp);
}
