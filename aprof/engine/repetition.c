/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "engine/repetition.h"

#include "engine/recent_reads.h"

static LiveRepetition *with_bin(LiveRepetition *old, uint32_t number)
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

static void forget_stamps(LiveRepetition *repetition)
{
    repetition->renumberings = engine_stats.renumberings;
    for (size_t i = 0; i < repetition->count; i++)
        repetition->bins[i].latest = repetition->bins[i].streak_begin = 0;
}

void repetition_sample_reads(LiveBin *live, Stamp begin, uint32_t cells)
{
    uint64_t count = live->bin.count, weight = count <= ALWAYS_SAMPLED ? 1 : SAMPLED_ONE_IN;
    Reads reads = recent_reads(cells, (Beginnings){live->streak_begin, live->latest, begin}, count);
    live->bin.reads.again += weight * reads.again;
    live->bin.reads.earlier += weight * reads.earlier;
    live->bin.reads.fresh += weight * reads.fresh;
    live->latest = begin;
}

void repetition_count_any(LiveRepetition **where, uint64_t cost, Stamp begin, uint32_t cells)
{
    uint32_t number = bin_of(cost);
    if (!*where || number - (*where)->first >= (*where)->count)
        *where = with_bin(*where, number);
    if ((*where)->renumberings != engine_stats.renumberings)
        forget_stamps(*where);
    repetition_count(where, cost, begin, cells, WITH_SIZES);
}
