#include "tool/code/loops.h"

#include "tool/code/places.h"

enum { TIME_SLICE = 100000 }; /* the scheduler pauses after at most so many blocks */

Latches latches;

const Latch *latch_at(const Piece *piece, uint64_t address, uint64_t target)
{
    static Arena arena;
    static Index known = {.key_words = offsetof(Latch, head) / sizeof(uint64_t)};
    if (target >= address || !range_has(piece->range, target))
        return NULL;
    Latch *latch =
        index_intern(&known, &arena, &(Latch){.piece = piece, .address = address}, sizeof *latch);
    if (!latch->counter) {
        *latch = (Latch){piece, address, target, place_at(address), counter_new()};
        LIST_PUSH(latches, latch);
    }
    return latch;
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

void loops_advance(LoopHistory *history, Ledger *ledger, uint64_t blocks)
{
    history->blocks += blocks;
    if (history->blocks < (history->count + 1) * TIME_SLICE << history->doublings)
        return;
    const uint64_t *counters = ledger_counters(ledger);
    __typeof__(*history->moments) *moment = &history->moments[history->count++];
    moment->at = host_alloc(latches.count * sizeof *moment->at);
    LIST_EACH (latch, latches)
        moment->at[moment->count++] = counters[(*latch)->counter];
    if (history->count == LOOP_MOMENTS)
        keep_every_second_moment(history);
}

void loops_clear(LoopHistory *history)
{
    for (size_t i = 0; i < history->count; i++)
        LIST_FREE(history->moments[i]);
    *history = (LoopHistory){0};
}

void loops_recall(const LoopHistory *history, Ledger *ledger, size_t latch, Loop *loop)
{
    for (size_t i = 0; i < history->count; i++)
        if (latch < history->moments[i].count)
            loop->rounds[i] = history->moments[i].at[latch];
    loop->rounds[history->count] = ledger_counters(ledger)[latches.at[latch]->counter];
    loop->moments = history->count + 1;
}
