#include "tool/loops.h"

#include "tool/segments.h"

enum { TIME_SLICE = 100000 }; /* the scheduler pauses after at most so many blocks */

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

void loops_advance(LoopHistory *history, Ledger *ledger, uint64_t blocks)
{
    history->blocks += blocks;
    if (history->blocks < (history->count + 1) * TIME_SLICE << history->doublings)
        return;
    const uint64_t *counters = ledger_counters(ledger);
    __typeof__(*history->moments) *moment = &history->moments[history->count++];
    moment->at = host_alloc(loop_segments.count * sizeof *moment->at);
    LIST_EACH (segment, loop_segments)
        moment->at[moment->count++] = counters[(*segment)->counter];
    if (history->count == LOOP_MOMENTS)
        keep_every_second_moment(history);
}

void loops_clear(LoopHistory *history)
{
    for (size_t i = 0; i < history->count; i++)
        LIST_FREE(history->moments[i]);
    *history = (LoopHistory){0};
}

void loops_recall(const LoopHistory *history, Ledger *ledger, size_t segment, Loop *loop)
{
    for (size_t i = 0; i < history->count; i++)
        if (segment < history->moments[i].count)
            loop->rounds[i] += history->moments[i].at[segment];
    loop->rounds[history->count] += ledger_counters(ledger)[loop_segments.at[segment]->counter];
    loop->moments = history->count + 1;
}
