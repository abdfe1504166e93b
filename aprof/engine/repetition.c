/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "engine/repetition.h"

#include "engine/recent_reads.h"

enum {
    /* A bin is in use from this execution on. A first call that sets things up is not enough. */
    IN_USE = 3,
    /* A bin's reads are estimated for so many executions, and from then on for one in so many. */
    ALWAYS_SAMPLED = 32,
    SAMPLED_ONE_IN = 7, /* odd, so that it keeps in step with no power of two */
};

static NEVER_INLINE LiveRepetition *with_bin(LiveRepetition *old, uint32_t number)
{
    uint32_t first = old && old->first < number ? old->first : number;
    uint32_t end = old && old->first + old->count > number ? old->first + old->count : number + 1;
    LiveRepetition *wider = host_alloc(sizeof *wider + (end - first) * sizeof(LiveBin));
    wider->renumberings = engine_stats.renumberings;
    if (old) {
        *wider = *old;
        __builtin_memcpy(wider->bins + (old->first - first), old->bins,
                         old->count * sizeof(LiveBin));
        host_free(old);
    }
    wider->first = first;
    wider->count = end - first;
    return wider;
}

static NEVER_INLINE void forget_stamps(LiveRepetition *repetition)
{
    repetition->renumberings = engine_stats.renumberings;
    for (size_t i = 0; i < repetition->count; i++)
        repetition->bins[i].latest = repetition->bins[i].streak_begin = 0;
}

static void estimate_reads(LiveBin *live, Stamp begin, uint32_t cells)
{
    uint64_t count = live->bin.count;
    if (live->streak <= 2 || !live->streak_begin)
        live->streak_begin = live->latest;
    if (live->latest && (count <= ALWAYS_SAMPLED || count % SAMPLED_ONE_IN == 0)) {
        uint64_t weight = count <= ALWAYS_SAMPLED ? 1 : SAMPLED_ONE_IN;
        Reads reads =
            recent_reads(cells, (Beginnings){live->streak_begin, live->latest, begin}, count);
        live->bin.reads.again += weight * reads.again;
        live->bin.reads.earlier += weight * reads.earlier;
        live->bin.reads.fresh += weight * reads.fresh;
    }
    live->latest = begin;
}

void repetition_count(LiveRepetition **where, uint64_t cost, Stamp begin, uint32_t cells)
{
    LiveRepetition *repetition = *where;
    uint32_t number = bin_of(cost);
    if (UNLIKELY(!repetition || number - repetition->first >= repetition->count))
        repetition = *where = with_bin(repetition, number);
    if (UNLIKELY(repetition->renumberings != engine_stats.renumberings))
        forget_stamps(repetition);
    LiveBin *live = &repetition->bins[number - repetition->first];
    Bin *bin = &live->bin;
    bin->count++;
    bin->cost += cost;
    bin->streak_squares = add_capped(bin->streak_squares, 2 * live->streak++ + 1);
    if (bin->longest_streak < live->streak)
        bin->longest_streak = live->streak;
    if (live > repetition->bins) {
        LiveBin *below = live - 1;
        below->streak = 0;
        if (bin->count == IN_USE)
            below->bin.early = below->bin.count;
    }
    estimate_reads(live, begin, cells);
}
