/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/control/threads.h"

#include "tool/arch/arch.h"

GuestThread *guests, *guest;

void threads_start(void)
{
    guests = host_alloc(VG_N_THREADS * sizeof *guests);
}

uint64_t thread_register(Int offset)
{
    uint64_t value;
    VG_(get_shadow_regs_area)(guest - guests, (UChar *)&value, 0, offset, sizeof value);
    return value;
}

uint64_t thread_link(void)
{
    return arch_has_link_register() ? thread_register(arch_link_offset()) : 0;
}

bool thread_stack_has(uint64_t sp)
{
    ThreadId id = guest - guests;
    return VG_(thread_get_stack_max)(id) - sp < VG_(thread_get_stack_size)(id);
}

void thread_begin_stack(GuestThread *thread)
{
    thread->home = thread->stack = guest_stack_new(STACK_OF_THREAD, thread->log);
    thread->home->anchor = &thread->home;
    thread->at_root = true;
}

void thread_run(ThreadId id)
{
    if (guest == &guests[id])
        return;
    if (guest)
        guest->stack = guest_stack;
    guest = &guests[id];
    guest_stack_run(guest->shadow, guest->stack);
}
