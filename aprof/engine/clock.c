/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "engine/clock.h"

#include "engine/recent_reads.h"
#include "engine/shadow.h"
#include "engine/stack.h"

static LIST(Stamp) beginnings; /* of all pending activations, in order; only while renumbering */

static void restart_clock(size_t ticks_in_use)
{
    REQUIRE(ticks_in_use < CLOCK_LIMIT / TICK / 2);
    running.now = (Stamp)(ticks_in_use + 1) * TICK;
    uint64_t headroom = (uint64_t)settings.clock_headroom * TICK;
    if (headroom && running.now + headroom < CLOCK_LIMIT)
        running.now = CLOCK_LIMIT - headroom;
}

void clock_start(void)
{
    restart_clock(0);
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
    engine_stats.renumberings++;
    recent_reads_forget();
    stack_save_running();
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
