/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/tables/breakdown.h"

#include "analysis/names/users_code.h"
#include "profile/measures.h"

#include <string.h>

const char *const grouping_names[] = {"routine", "file", "line", "inlined", NULL};

/* A portion while it is being summed. Routines come one after another. */
typedef struct {
    Portion portion;
    const Routine *host; /* the latest */
    const Place *host_place;
    uint64_t host_cost, host_place_cost, costliest_host_cost;
} Tally;

static void tally_free(void *tally)
{
    g_free(((Tally *)tally)->portion.name);
    g_free(tally);
}

static char *portion_name(const Routine *routine, const Place *place, Grouping by)
{
    if (by == BY_FILE)
        return g_strdup(place ? place->file : routine->object);
    if (by == BY_LINE && place)
        return g_strdup_printf("%s:%" G_GUINT64_FORMAT, place->file, place->line);
    return g_strdup(by == BY_INLINED && place && place->function ? place->function : routine->name);
}

static void add(GHashTable *tallies, Grouping by, const LineCost *line)
{
    g_autofree char *name = portion_name(line->routine, line->place, by);
    Tally *tally = g_hash_table_lookup(tallies, name);
    if (!tally) {
        tally = g_new0(Tally, 1);
        tally->portion.name = g_steal_pointer(&name);
        g_hash_table_insert(tallies, tally->portion.name, tally);
    }
    Portion *portion = &tally->portion;
    portion->cost = add_capped(portion->cost, line->cost);
    portion->reads = add_capped(portion->reads, line->reads);
    portion->inlined |= line->place && line->place->function;
    if (tally->host != line->routine) {
        tally->host = line->routine;
        tally->host_place = NULL;
        tally->host_cost = tally->host_place_cost = 0;
        portion->hosts++;
    }
    tally->host_cost = add_capped(tally->host_cost, line->cost);
    if (line->place && line->cost >= tally->host_place_cost) {
        tally->host_place = line->place;
        tally->host_place_cost = line->cost;
    }
    if (tally->host_cost >= tally->costliest_host_cost) {
        tally->costliest_host_cost = tally->host_cost;
        portion->routine = tally->host;
        portion->place = tally->host_place;
    }
}

static LineCost sum_of_lines(const Routine *routine)
{
    LineCost sum = {.routine = routine};
    LIST_EACH (line, routine->lines) {
        sum.cost = add_capped(sum.cost, (*line)->cost);
        sum.reads = add_capped(sum.reads, (*line)->reads);
    }
    return sum;
}

/* A region's cost already stands on the lines of the routine around it, if that has lines. */
static bool is_on_other_lines(const Routine *routine)
{
    enum { DEEPEST_REGION = 64 }; /* ends the climb where regions call each other */
    for (int depth = 0; depth < DEEPEST_REGION; depth++) {
        if (routine->kind != ROUTINE_REGION || !routine->callers.count)
            return depth && routine->lines.count;
        routine = routine->callers.at[0]->caller;
    }
    return false;
}

/* To a script's author, the native work that a line sets off is that line's. */
static bool is_on_callers_lines(const Routine *routine, Grouping by)
{
    return (by == BY_LINE || by == BY_FILE) && is_under_script(routine);
}

/* Memory and I/O are wanted by the user's lines, and not by those of what was inlined there. */
static void add_routine(GHashTable *tallies, Grouping by, const Routine *routine, bool for_user)
{
    LineCost placed = sum_of_lines(routine);
    uint64_t self = routine->total.self_sum;
    if (by == BY_ROUTINE) {
        add(tallies, by, &(LineCost){routine, routine->place, self, placed.reads});
        return;
    }
    LIST_EACH (line, routine->lines)
        add(tallies, by,
            &(LineCost){routine, for_user ? place_for_user((*line)->place) : (*line)->place,
                        (*line)->cost, (*line)->reads});
    LIST_EACH (edge, routine->callees)
        if (routine->form && (*edge)->callee->total.self_sum &&
            is_on_callers_lines((*edge)->callee, by))
            add(tallies, by, &(LineCost){routine, (*edge)->place, .cost = (*edge)->totals.cost});
    if (placed.cost < self && !is_on_other_lines(routine) && !is_on_callers_lines(routine, by))
        add(tallies, by, &(LineCost){.routine = routine, .cost = self - placed.cost});
}

static int costlier_first(const void *a, const void *b)
{
    const Portion *first = *(const Portion *const *)a;
    const Portion *second = *(const Portion *const *)b;
    int order = compare_numbers(second->cost, first->cost);
    return order ? order : strcmp(first->name, second->name);
}

GPtrArray *breakdown(const Profile *profile, const GPtrArray *routines, Grouping by)
{
    g_autoptr(GHashTable) tallies = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < (routines ? routines->len : profile->routines.count); i++)
        add_routine(tallies, by, routines ? routines->pdata[i] : profile->routines.at[i],
                    measure_is_of_usage(profile->run.cost_unit));
    GPtrArray *portions = g_ptr_array_new_with_free_func(tally_free);
    GHashTableIter each;
    g_hash_table_iter_init(&each, tallies);
    for (void *tally; g_hash_table_iter_next(&each, NULL, &tally);)
        g_ptr_array_add(portions, tally);
    g_ptr_array_sort(portions, costlier_first);
    return portions;
}
