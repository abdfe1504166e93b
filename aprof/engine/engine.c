/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "engine/engine.h"

#include "engine/activation.h"
#include "engine/clock.h"
#include "engine/shadow.h"

void engine_start(const Settings *chosen)
{
    settings = *chosen;
    running = (Running){0};
    clock_start();
    shadow_start();
    live_profiles_start();
}

void engine_stop(void)
{
    shadow_stop();
    activations_stop();
    stacks_stop();
}

void engine_switch(Thread *thread, Stack *stack)
{
    if (thread == running.thread && stack == running.stack)
        return;
    clock_tick();
    stack_save_running();
    running.thread = thread;
    running.stack = stack;
    running.live = stack ? stack->live : NULL;
    if (!stack)
        return;
    running.top = stack->top;
    running.begin = stack->begins + (stack->top - stack->floor);
    running.counters = live_profile_counters(stack->live);
    running.counters[COST_COUNTER] = stack->cost;
    running.cache = thread && !stack->muted ? thread->cache : empty_cache;
    if (thread) {
        /* A thread's stacks share its stamps. A stamp that is recent for this stack may be old for
         * another, so after a switch the next access must stamp each cell again. */
        if (thread->stack_serial != stack->serial)
            thread->switched = running.now;
        thread->stack_serial = stack->serial;
        running.switched = thread->switched;
    }
    stack_note_top();
}

void engine_end_stack(Stack *stack)
{
    REQUIRE(stack != running.stack);
    Stack *interrupted = running.stack;
    Thread *thread = running.thread;
    engine_switch(NULL, stack);
    while (running.top > stack->floor)
        activation_leave();
    engine_switch(thread, interrupted);
    stack_free(stack);
}

void engine_restart_stack(Stack *stack)
{
    stack_restart(stack, clock_tick());
}
