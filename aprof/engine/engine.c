/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "engine/engine.h"

#include "engine/activation.h"
#include "engine/clock.h"
#include "engine/shadow.h"

static LiveProfile *idle; /* takes the counts of a pause */

Settings settings;
Running running;
EngineStats engine_stats;

void engine_start(const Settings *chosen)
{
    settings = *chosen;
    running = (Running){0};
    clock_start();
    shadow_start();
    live_profiles_start();
    idle = live_profile_new();
}

void engine_stop(void)
{
    live_profile_free(idle);
    shadow_stop();
    activations_stop();
    stacks_stop();
}

static void load_counters(bool is_paused, bool is_watched)
{
    running.is_paused = is_paused;
    running.is_watched = is_watched;
    running.has_paused |= is_paused;
    running.quick_serial = is_paused || is_watched ? UINT64_MAX : running.stack->serial;
    running.live = is_paused ? idle : running.stack->live;
    running.counters = live_profile_counters(running.live);
    running.counters[COST_COUNTER] = running.stack->cost;
}

void engine_focus(bool is_paused, bool is_watched)
{
    stack_save_running();
    load_counters(is_paused, is_watched);
}

static void load_stack(Thread *thread, Stack *stack)
{
    running.top = stack->top;
    running.begin = stack->begins + (stack->top - stack->floor);
    load_counters(false, false);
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

void engine_switch(Thread *thread, Stack *stack)
{
    if (thread == running.thread && stack == running.stack)
        return;
    clock_tick();
    stack_save_running();
    running.thread = thread;
    running.stack = stack;
    running.live = NULL;
    if (stack)
        load_stack(thread, stack);
    if (settings.watcher)
        settings.watcher->switched();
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
