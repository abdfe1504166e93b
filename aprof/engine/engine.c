#include "engine/engine.h"

#include "engine/shadow.h"
#include "engine/stack.h"

Settings settings;
Running running;

static LIST(Stamp) beginnings; /* of all pending activations, in order; only while renumbering */

static void restart_clock(size_t ticks_in_use)
{
    REQUIRE(ticks_in_use < CLOCK_LIMIT / TICK / 2);
    running.now = (Stamp)(ticks_in_use + 1) * TICK;
    uint64_t headroom = (uint64_t)settings.clock_headroom * TICK;
    if (headroom && running.now + headroom < CLOCK_LIMIT)
        running.now = CLOCK_LIMIT - headroom;
}

void engine_start(const Settings *chosen)
{
    settings = *chosen;
    running = (Running){0};
    restart_clock(0);
    shadow_start();
    live_profiles_start();
}

void engine_stop(void)
{
    shadow_stop();
    stacks_stop();
}

static void put_away(void)
{
    if (running.stack) {
        running.stack->top = running.top;
        running.stack->cost = running.counters[COST_COUNTER];
    }
}

void engine_switch(Thread *thread, Stack *stack)
{
    if (thread == running.thread && stack == running.stack)
        return;
    clock_tick();
    put_away();
    running.thread = thread;
    running.stack = stack;
    if (!stack)
        return;
    running.top = stack->top;
    running.begin = stack->begins + (stack->top - stack->floor);
    running.counters = live_profile_counters(stack->live);
    running.counters[COST_COUNTER] = stack->cost;
    running.cache = thread && !stack->muted ? thread->cache : empty_cache;
    if (thread) {
        /* A stamp that is recent for this stack may be old for another of the thread's stacks, so
         * each cell must be stamped anew. */
        if (thread->stack_serial != stack->serial)
            thread->switched = running.now;
        thread->stack_serial = stack->serial;
        running.switched = thread->switched;
    }
    stack_note_top();
}

static int by_time(const void *a, const void *b)
{
    return compare_numbers(*(const Stamp *)a, *(const Stamp *)b);
}

/* Tick 1 is before every activation, and tick n + 1 is from the nth beginning to the next. */
static Stamp renumbered(Stamp stamp)
{
    if (stamp < TICK)
        return stamp;
    size_t low = 0;
    size_t high = beginnings.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (beginnings.at[middle] <= stamp)
            low = middle + 1;
        else
            high = middle;
    }
    return (Stamp)(low + 1) * TICK | (stamp & WRITER_BITS);
}

void clock_renumber(void)
{
    put_away();
    LIST_EACH (stack, stacks)
        for (ptrdiff_t depth = (*stack)->top - (*stack)->floor; depth; depth--)
            LIST_PUSH(beginnings, (*stack)->begins[depth]);
    LIST_SORT(beginnings, by_time);
    LIST_EACH (stack, stacks)
        for (ptrdiff_t depth = (*stack)->top - (*stack)->floor; depth; depth--)
            (*stack)->begins[depth] = renumbered((*stack)->begins[depth]);
    restart_clock(beginnings.count + 1);
    shadow_renumber(renumbered);
    running.switched = running.current = running.now;
    LIST_FREE(beginnings);
}
