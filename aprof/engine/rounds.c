/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "engine/rounds.h"

#include "engine/clock.h"
#include "engine/stack.h"

size_t loop_counters_new(void)
{
    size_t first = counter_new();
    for (size_t i = 1; i < LOOP_COUNTERS; i++)
        counter_new();
    return first;
}

ALWAYS_INLINE LiveRepetition **repetition_of_loop(uint64_t loop)
{
    uint64_t *number = &running.counters[loop + LOOP_REPETITION];
    if (UNLIKELY(!*number)) {
        LIST_PUSH(running.live->loops, NULL);
        *number = running.live->loops.count;
    }
    return &running.live->loops.at[*number - 1];
}

ALWAYS_INLINE void count_in(LiveRepetition **where, uint64_t loop, uint64_t cost, Stamp begin,
                            uint32_t cells)
{
    repetition_count(where, cost, begin, cells, WITH_SIZES);
    if (UNLIKELY(running.is_watched))
        settings.watcher->round(loop, cost, begin, cells);
}

void round_count(uint64_t loop, uint64_t cost, Stamp begin, uint32_t cells)
{
    if (!running.is_paused)
        count_in(repetition_of_loop(loop), loop, cost, begin, cells);
}

void round_ended(uint64_t loop, uint64_t cost)
{
    const Activation *top = running.top;
    uint64_t now = running.counters[COST_COUNTER];
    uint64_t elapsed = now - top->cost_before;
    if (cost > elapsed || running.is_paused)
        return;
    LiveRepetition **where = repetition_of_loop(loop);

    /* Short rounds leave no trace, so all that is known is when the previous long one ended. The
     * reads since then are shared out by cost. */
    Stamp begin = *running.begin;
    uint32_t cells = running.cells_read - top->cells_read_before;
    const LiveRepetition *before = *where;
    if (before && now - before->round_cost < elapsed &&
        before->renumberings == engine_stats.renumberings) {
        begin = before->round_end;
        cells = running.cells_read - before->round_reads;
        elapsed = now - before->round_cost;
    }
    if (cost < elapsed)
        cells = (uint32_t)((double)cells * (double)cost / (double)elapsed);
    count_in(where, loop, cost, begin, cells);

    /* From this new time on, each cell is stamped again at its next access. So the next round's
     * reads reach the sample, as those of a new activation would. */
    (*where)->round_end = running.switched = running.current = clock_tick();
    (*where)->round_reads = running.cells_read;
    (*where)->round_cost = now;
}

void round_ended_without_sizes(uint64_t loop, uint64_t cost)
{
    uint64_t number = running.counters[loop + LOOP_REPETITION];
    if (cost > running.counters[COST_COUNTER] - running.top->cost_before)
        return;
    if (UNLIKELY(!number || running.is_paused || running.is_watched))
        round_ended(loop, cost);
    else
        repetition_count(&running.live->loops.at[number - 1], cost, 0, 0, WITHOUT_SIZES);
}

const LiveRepetition *rounds_of_loop(LiveProfile *live, size_t loop)
{
    uint64_t number = live_profile_counters(live)[loop + LOOP_REPETITION];
    return number ? live->loops.at[number - 1] : NULL;
}
