/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/search/hot_spots.h"

#include "analysis/findings/thresholds.h"
#include "analysis/names/users_code.h"

#include <math.h>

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

/* A spot is a line, or a routine without lines. A standard library's work counts where it is mostly
 * called from. */
static HotSpots *costs_of(const Profile *profile)
{
    HotSpots *costs = hot_spots_new();
    LIST_EACH (each, profile->routines) {
        const Routine *routine = *each;
        const Edge *call = is_standard(routine) ? costliest_caller(routine) : NULL;
        for (int step = 0; call && is_standard(call->caller) && step < LONGEST_WALK; step++)
            call = costliest_caller(call->caller);
        if (call)
            add(costs, call->caller, call->place, call->callee, routine->total.self_sum);
        else if (!routine->lines.count)
            add(costs, routine, NULL, NULL, routine->total.self_sum);
        for (size_t i = 0; !call && i < routine->lines.count; i++)
            add(costs, routine, routine->lines.at[i]->place, NULL, routine->lines.at[i]->cost);
    }
    return costs;
}

/* The spots that grow too fast between the two largest runs, with their shares of the largest. */
static HotSpots *growing_in(const Sweep *sweep)
{
    const SweepRun *last = &sweep->runs.at[sweep->runs.count - 1], *before = last - 1;
    g_autoptr(GHashTable) then = costs_of(before->profile);
    HotSpots *now = costs_of(last->profile);
    double factor = pow((double)last->workload / (double)before->workload, 1 + MILD);
    GHashTableIter each;
    g_hash_table_iter_init(&each, now);
    for (void *spot, *value; g_hash_table_iter_next(&each, &spot, &value);) {
        double *cost = value, share = *cost / (double)last->profile->total_cost;
        if (*cost > factor * cost_at(then, spot) && share * MANY >= LEAST_SWEEP_SHARE)
            *cost = share;
        else
            g_hash_table_iter_remove(&each);
    }
    return now;
}

void hot_spots_learn(HotSpots *spots, const Sweep *sweep)
{
    g_autoptr(GHashTable) growing = growing_in(sweep);
    GHashTableIter each;
    g_hash_table_iter_init(&each, growing);
    for (void *spot; g_hash_table_iter_next(&each, &spot, NULL);)
        g_hash_table_insert(spots, g_strdup(spot), NULL);
}

bool hot_spots_explain(HotSpots *spots, const Sweep *sweep)
{
    g_autoptr(GHashTable) growing = growing_in(sweep);
    double unexplained = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, growing);
    for (void *spot, *share; g_hash_table_iter_next(&each, &spot, &share);)
        unexplained += g_hash_table_contains(spots, spot) ? 0 : *(double *)share;
    return unexplained < LEAST_SHARE;
}
