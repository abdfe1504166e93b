/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/code/loops.h"

#include "engine/rounds.h"
#include "tool/code/places.h"

enum { TIME_SLICE = 100000 }; /* the scheduler pauses after at most so many blocks */

LiveLoops live_loops;

const LiveLoop *live_loop_at(const CodeRange *code, uint64_t address, uint64_t target)
{
    static Arena arena;
    static Index known = {.key_words = offsetof(LiveLoop, head) / sizeof(uint64_t)};
    if (target >= address || !range_has(code->range, target))
        return NULL;
    LiveLoop *live_loop = index_intern(
        &known, &arena, &(LiveLoop){.code = code, .address = address}, sizeof *live_loop);
    if (!live_loop->counter) {
        *live_loop = (LiveLoop){code, address, target, place_at(address), loop_counters_new()};
        LIST_PUSH(live_loops, live_loop);
    }
    return live_loop;
}

static void keep_every_second_moment(LoopHistory *history)
{
    for (size_t i = 0; i < LOOP_MOMENTS / 2; i++) {
        LIST_FREE(history->moments[2 * i]);
        history->moments[i] = history->moments[2 * i + 1];
    }
    history->count = LOOP_MOMENTS / 2;
    VG_(memset)(&history->moments[history->count], 0, sizeof history->moments / 2);
    history->doublings++;
}

bool loops_are_due(const LoopHistory *history, uint64_t blocks)
{
    return history->blocks + blocks >= (history->count + 1) * TIME_SLICE << history->doublings;
}

void loops_advance(LoopHistory *history, LiveProfile *live, uint64_t blocks)
{
    history->blocks += blocks;
    if (!loops_are_due(history, 0))
        return;
    const uint64_t *counters = live_profile_counters(live);
    __typeof__(*history->moments) *moment = &history->moments[history->count++];
    moment->at = host_alloc(live_loops.count * sizeof *moment->at);
    LIST_EACH (live_loop, live_loops)
        moment->at[moment->count++] = counters[(*live_loop)->counter];
    if (history->count == LOOP_MOMENTS)
        keep_every_second_moment(history);
}

void loops_clear(LoopHistory *history)
{
    for (size_t i = 0; i < history->count; i++)
        LIST_FREE(history->moments[i]);
    *history = (LoopHistory){0};
}

void loops_recall(const LoopHistory *history, LiveProfile *live, size_t index, Loop *loop)
{
    for (size_t i = 0; i < history->count; i++)
        if (index < history->moments[i].count)
            loop->rounds[i] = history->moments[i].at[index];
    loop->rounds[history->count] = live_profile_counters(live)[live_loops.at[index]->counter];
    loop->moments = history->count + 1;
}
