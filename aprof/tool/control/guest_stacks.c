/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/control/guest_stacks.h"

#include "engine/engine.h"
#include "tool/arch/arch.h"
#include "tool/code/catalog.h"
#include "tool/control/regions.h"
#include "tool/core/stats.h"

GuestStacks guest_stacks;
GuestStack *guest_stack;
InFlight in_flight;

static WordFM *suspended;                   /* by `suspended_sp` */
static Index coroutines = {.key_words = 1}; /* by `origin` */
static GuestStack *newest;                  /* of the suspended ones */
static Index returns = {.key_words = 1};    /* where a stack would have gone on when suspended */
static Arena arena;
static LiveProfile *unseen; /* takes the loader's work in lazy binding, and is never written */

void guest_stacks_start(void)
{
    suspended = VG_(newFM)(VG_(malloc), "aprof", VG_(free), NULL);
    unseen = live_profile_new();
}

GuestStack *guest_stack_new(GuestStackKind kind, Log *log)
{
    tool_stats.guest_stacks++;
    GuestStack *made = host_alloc(sizeof *made);
    *made = (GuestStack){.kind = kind,
                         .shadow = stack_new(log ? log->live : unseen, !log),
                         .log = log ? log_hold(log) : NULL,
                         .position = guest_stacks.count};
    LIST_PUSH(guest_stacks, made);
    return made;
}

static void unsuspend(GuestStack *resumed)
{
    if (!resumed->suspended_sp)
        return;
    VG_(delFromFM)(suspended, NULL, NULL, resumed->suspended_sp);
    resumed->suspended_sp = 0;
    *(resumed->newer ? &resumed->newer->older : &newest) = resumed->older;
    if (resumed->older)
        resumed->older->newer = resumed->newer;
}

static void suspend(GuestStack *left, uint64_t sp)
{
    left->suspended_sp = sp;
    if (!sp)
        return;
    VG_(addToFM)(suspended, sp, (UWord)left);
    left->older = newest;
    left->newer = NULL;
    if (newest)
        newest->newer = left;
    newest = left;
    uint64_t return_to = stack_top(left->shadow)->frame.return_to;
    index_intern(&returns, &arena, &return_to, sizeof return_to);
}

void guest_stack_set_origin(GuestStack *begun, uint64_t sp)
{
    begun->origin = sp;
    if (begun->kind != STACK_OF_COROUTINE)
        return;
    GuestStack *older = index_find(&coroutines, &sp);
    if (older && older->suspended_sp)
        guest_stack_end(older);
    else if (older)
        index_remove(&coroutines, older);
    index_add(&coroutines, begun);
}

void guest_stack_restart(GuestStack *restarted)
{
    engine_restart_stack(restarted->shadow);
    restarted->turn.self_before = restarted->turn.busy.count = 0;
}

void guest_stack_end(GuestStack *ended)
{
    while (ended->interrupter) {
        GuestStack *innermost = ended->interrupter;
        while (innermost->interrupter)
            innermost = innermost->interrupter;
        guest_stack_end(innermost);
    }
    if (ended->interrupted)
        ended->interrupted->interrupter = NULL;
    if (ended->anchor)
        *ended->anchor = NULL;
    if (ended == guest_stack)
        guest_stack_run(NULL, NULL);
    unsuspend(ended);
    if (index_find(&coroutines, &ended->origin) == ended)
        index_remove(&coroutines, ended);
    regions_report_open(ended->shadow);
    engine_end_stack(ended->shadow);
    if (ended->log)
        log_release(ended->log);
    guest_stacks.at[ended->position] = guest_stacks.at[--guest_stacks.count];
    guest_stacks.at[ended->position]->position = ended->position;
    LIST_FREE(ended->turn.busy);
    LIST_FREE(ended->turn.open);
    host_free(ended);
}

void guest_stack_run(Thread *thread, GuestStack *next)
{
    if (guest_stack) {
        guest_stack->in_flight = in_flight;
        guest_stack->elements_done = arch_elements_done;
    }
    guest_stack = next;
    if (next) {
        in_flight = next->in_flight;
        arch_elements_done = next->elements_done;
        next->thread = thread;
    }
    engine_switch(thread, next ? next->shadow : NULL);
}

/* Whether the stack lies under the running one, in a chain of interruptions. */
static bool is_interrupted(const GuestStack *other)
{
    for (const GuestStack *under = guest_stack; under; under = under->interrupted)
        if (under == other)
            return true;
    return false;
}

void guest_stack_switch(GuestStack *next, uint64_t sp)
{
    GuestStack *left = guest_stack;
    unsuspend(next);
    guest_stack_run(running.thread, next);
    GuestStack *older = guest_stack_suspended_below(sp);
    if (older && older->suspended_sp == sp) {
        unsuspend(older);
        if (older->kind != STACK_OF_THREAD && !older->interrupter && !is_interrupted(older))
            guest_stack_end(older);
    }
    suspend(left, sp);
    if (next->interrupter)
        guest_stack_end(next->interrupter);
}

void guest_stack_leave_for(GuestStack *next)
{
    Thread *thread = running.thread;
    guest_stack_end(guest_stack);
    unsuspend(next);
    guest_stack_run(thread, next);
    if (next->interrupter)
        guest_stack_end(next->interrupter);
}

void guest_stack_interrupt(GuestStackKind kind, Log *log, uint64_t sp)
{
    GuestStack *interrupter = guest_stack_new(kind, log);
    interrupter->interrupted = guest_stack;
    guest_stack->interrupter = interrupter;
    guest_stack_switch(interrupter, sp);
}

GuestStack *guest_stack_suspended_below(uint64_t sp)
{
    return map_at_or_below(suspended, sp);
}

/* The top frame, which is being left, need not have been copied. */
static bool has_copy_at(const Stack *stack, uint64_t distance)
{
    for (const Activation *each = stack->top - 1; each > stack->floor; each--) {
        Frame frame = each->frame;
        uint64_t slot = arch_return_slot(frame.entry_sp, each[1].frame.entry_sp) + distance;
        if (frame.return_to && frame.entry_sp != each[1].frame.entry_sp &&
            !(guest_can_read(slot, sizeof slot) && *(const uint64_t *)slot == frame.return_to))
            return false;
    }
    return true;
}

/* Stacks with the same calls pending cannot be told apart. The likeliest is the newest that ran on
 * this thread. */
static GuestStack *original_of(uint64_t target, uint64_t entry_sp)
{
    for (int any_thread = 0; any_thread <= 1; any_thread++) {
        for (GuestStack *each = newest; each; each = each->older) {
            const Frame *top = &each->shadow->top->frame;
            if ((any_thread || each->thread == running.thread) && top->return_to == target &&
                has_copy_at(each->shadow, entry_sp - top->entry_sp))
                return each;
        }
    }
    return NULL;
}

GuestStack *guest_stack_find_copied(uint64_t target, uint64_t sp)
{
    GuestStack *original =
        index_find(&returns, &target) ? original_of(target, arch_sp_at_entry(sp)) : NULL;
    if (!original)
        return NULL;
    Stack *stack = original->shadow;
    uint64_t distance = arch_sp_at_entry(sp) - stack->top->frame.entry_sp;
    if (distance)
        catalog_warn(WARNING_LIMIT,
                     text_format("%s moves its stacks as they grow, as Go does. Where several run "
                                 "at once, a few calls may be counted twice.",
                                 VG_(args_the_exename)));
    for (Activation *moved = stack->top; moved > stack->floor; moved--)
        moved->frame.entry_sp += distance;
    if (index_find(&coroutines, &original->origin) == original)
        index_remove(&coroutines, original);
    /* One that began here before may itself have moved on, and so is not ended. */
    original->origin += distance;
    GuestStack *before = index_find(&coroutines, &original->origin);
    if (before)
        index_remove(&coroutines, before);
    guest_stack_set_origin(original, original->origin);
    return original;
}

void stack_moved(uint64_t from, uint64_t to)
{
    if (!in_flight.moved)
        in_flight.moved_from = from;
    in_flight.moved = true;
    in_flight.moved_to = to;
}
