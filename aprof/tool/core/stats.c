/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/core/stats.h"

#include "engine/state.h"
#include "tool/core/core.h"

ToolStats tool_stats;

void stats_print(void)
{
    const struct {
        const char *name;
        ULong count;
    } rows[] = {
        {"translations", tool_stats.translations},
        {"instructions translated", tool_stats.instructions},
        {"accesses translated", tool_stats.accesses},
        {"accesses left after planning", tool_stats.probes},
        {"accesses on the slow path", tool_stats.slow_accesses},
        {"accesses on the plain path", engine_stats.plain_accesses},
        {"calls on the slow path", tool_stats.slow_calls},
        {"returns on the slow path", tool_stats.slow_returns},
        {"irregular transfers", tool_stats.irregular_transfers},
        {"guest stacks", tool_stats.guest_stacks},
        {"shadow pages", engine_stats.pages_shadowed},
        {"shadow pages borrowed", engine_stats.pages_borrowed},
        {"page cache misses", engine_stats.cache_misses},
        {"renumberings", engine_stats.renumberings},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        VG_(dmsg)("aprof: %'15llu %s\n", rows[i].count, rows[i].name);
}
