/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/search/hot_spots.h"

#include "analysis/findings/thresholds.h"
#include "analysis/names/users_code.h"

HotSpots *hot_spots_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static double cost_at(HotSpots *costs, const char *spot)
{
    const double *cost = g_hash_table_lookup(costs, spot);
    return cost ? *cost : 0;
}

static void add(HotSpots *costs, const Routine *routine, const Place *place, const Routine *callee,
                uint64_t cost)
{
    char *spot =
        g_strdup_printf("%s\n%s:%" G_GUINT64_FORMAT "\n%s", routine->name, place ? place->file : "",
                        place ? place->line : 0, callee ? callee->name : "");
    double sum = cost_at(costs, spot) + (double)cost;
    g_hash_table_replace(costs, spot, g_memdup2(&sum, sizeof sum));
}

/* A spot is a line, or a routine without lines. A standard library's work counts where it is
 * called.
 */
static HotSpots *costs_of(const Profile *profile)
{
    HotSpots *costs = hot_spots_new();
    LIST_EACH (each, profile->routines) {
        const Routine *routine = *each;
        if (is_standard(routine) ||
            (double)routine->total.real_sum * MANY < TOLERANCE * (double)profile->total_cost)
            continue;
        if (!routine->lines.count)
            add(costs, routine, NULL, NULL, routine->total.self_sum);
        LIST_EACH (line, routine->lines)
            add(costs, routine, (*line)->place, NULL, (*line)->cost);
        LIST_EACH (edge, routine->callees)
            if (is_standard((*edge)->callee))
                add(costs, routine, (*edge)->place, (*edge)->callee, (*edge)->totals.cost);
    }
    return costs;
}

void hot_spots_learn(HotSpots *spots, const Sweep *sweep)
{
    const SweepRun *last = &sweep->runs.at[sweep->runs.count - 1], *before = last - 1;
    g_autoptr(GHashTable) now = costs_of(last->profile), then = costs_of(before->profile);
    double linear = (double)last->workload / (double)before->workload;
    GHashTableIter each;
    g_hash_table_iter_init(&each, now);
    for (void *spot, *cost; g_hash_table_iter_next(&each, &spot, &cost);)
        if (*(double *)cost * MOST > linear * cost_at(then, spot) &&
            *(double *)cost * MANY >= LEAST_SHARE * (double)last->profile->total_cost)
            g_hash_table_insert(spots, g_strdup(spot), NULL);
}

bool hot_spots_explain(HotSpots *spots, const Profile *profile)
{
    g_autoptr(GHashTable) costs = costs_of(profile);
    double explained = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, spots);
    for (void *spot; g_hash_table_iter_next(&each, &spot, NULL);)
        explained += cost_at(costs, spot);
    return explained >= MAIN_PART * (double)profile->total_cost;
}
