/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/events/scheduler.h"

#include "engine/engine.h"
#include "engine/shadow.h"
#include "tool/control/focus.h"
#include "tool/control/scripts.h"
#include "tool/control/threads.h"
#include "tool/control/transfers.h"
#include "tool/core/options.h"

/* The shadows of threads that have exited. They are freed only if the program goes on, since that
 * visits all their pages. */
static LIST(Thread *) departed;

static void note_position(ThreadId id)
{
    guests[id].ip = VG_(get_IP)(id);
    guests[id].sp = VG_(get_SP)(id);
}

/* Follows what the core or the kernel did to the registers while the thread was out of its code:
 * a new thread or handler, a return from one to another place, a child on a new stack. */
static void catch_up(ThreadId id)
{
    thread_run(id);
    if (!is_instrumenting)
        return;
    uint64_t ip = guest->ip;
    uint64_t sp = guest->sp;
    note_position(id);
    if (guest->at_root) {
        guest->at_root = false;
        if (is_scripted)
            script_begin_stack();
        else
            follow_stack_start(guest->ip, guest->sp);
        return;
    }
    if (is_scripted)
        return;
    if (guest->sp != sp)
        stack_moved(sp, guest->sp);
    if (guest->ip != ip && code_at(guest->ip) != code_at(ip))
        follow_transfer(NULL, guest->ip, guest->sp);
}

static void on_code_start(ThreadId id, ULong blocks)
{
    catch_up(id);
    while (departed.count)
        thread_free(departed.at[--departed.count]);
    guest->in_code = true;
    guest->blocks_before = blocks;
}

/* After a fatal fault, the core has ended the other threads in between. */
static void on_code_stop(ThreadId id, ULong blocks)
{
    thread_run(id);
    guest->in_code = false;
    if (!guest->at_root)
        note_position(id);
    if (is_instrumenting)
        log_advance(guest->log, blocks - guest->blocks_before);
}

static void on_create(ThreadId parent, ThreadId id)
{
    (void)parent;
    guests[id] = (GuestThread){.shadow = thread_new(), .log = log_for_new_thread()};
    thread_begin_stack(&guests[id]);
}

/* Returns its shadow. */
static Thread *end_thread(ThreadId id)
{
    thread_run(id);
    if (is_scripted)
        script_settle();
    guest_stack_end(guest_stack);
    if (guest->home && guest->home->suspended_sp)
        guest_stack_end(guest->home);
    else if (guest->home) /* another thread has taken it over */
        guest->home->anchor = NULL;
    Thread *shadow = guest->shadow;
    log_release(guest->log);
    *guest = (GuestThread){0};
    guest = NULL;
    return shadow;
}

static void on_thread_exit(ThreadId id)
{
    LIST_PUSH(departed, end_thread(id));
}

static void on_signal(ThreadId id, Int number, Bool on_alternate_stack)
{
    (void)number, (void)on_alternate_stack;
    if (!is_instrumenting ||
        is_scripted) /* there a handler is a part of the line that it interrupts */
        return;
    if (!guests[id].in_code || guests[id].at_root)
        catch_up(id);
    thread_run(id);
    uint64_t sp = VG_(get_SP)(id);
    guest_stack->stopped_ip = VG_(get_IP)(id);
    guest_stack->stopped_sp = sp;
    guest_stack_interrupt(STACK_OF_HANDLER, guest->log,
                          in_flight.moved ? in_flight.moved_from : sp);
    guest->at_root = true;
}

static void on_signal_return(ThreadId id, Int number)
{
    (void)number;
    thread_run(id);
    GuestStack *interrupted =
        guest_stack->kind == STACK_OF_HANDLER ? guest_stack->interrupted : NULL;
    if (interrupted) {
        guest_stack_leave_for(interrupted);
        guest->ip = interrupted->stopped_ip;
        guest->sp = interrupted->stopped_sp;
    }
}

/* The child has one thread, and nothing measured yet. The others' shadows stay as they are: to free
 * them would copy every page of stamps that the child shares with its parent. */
static void on_fork_child(ThreadId id)
{
    logs_stop_writing();
    for (ThreadId other = 1; other < VG_N_THREADS; other++)
        if (other != id && guests[other].shadow)
            end_thread(other);
    thread_run(id);
    for (size_t i = 0; i < guest_stacks.count;) {
        if (guest_stacks.at[i]->thread == guest->shadow || guest_stacks.at[i]->interrupter)
            guest_stack_restart(guest_stacks.at[i++]);
        else
            guest_stack_end(guest_stacks.at[i]);
    }
    options.descendant = true;
    logs_restart();
}

void scheduler_start(void)
{
    VG_(track_pre_thread_ll_create)(on_create);
    VG_(track_pre_thread_ll_exit)(on_thread_exit);
    VG_(track_start_client_code)(on_code_start);
    VG_(track_stop_client_code)(on_code_stop);
    VG_(track_pre_deliver_signal)(on_signal);
    VG_(track_post_deliver_signal)(on_signal_return);
    VG_(atfork)(NULL, NULL, on_fork_child);
}
