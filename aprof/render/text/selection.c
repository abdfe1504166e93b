/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/text/selection.h"

#include "analysis/growth/measures.h"
#include "analysis/names/users_code.h"
#include "render/text/routine.h"

#include <string.h>

const char *const report_sort_names[] = {"cost", "self", "calls", "size", "growth", "name", NULL};

typedef struct {
    const Routine *routine;
    uint64_t rank; /* the greatest comes first */
} Ranked;

static uint64_t rank_of(const Report *report, const Routine *routine)
{
    const Tuple *total = &routine->total;
    if (report->options->sort == SORT_GROWTH) {
        Growth growth = report->sweep ? sweep_growth(report->sweep, routine, COST_CUMULATIVE)
                                      : growth_of_tuples(&routine->tuples, COST_CUMULATIVE);
        return growth.count ? growth.fits[0].class + 1 : 0;
    }
    const uint64_t ranks[] = {[SORT_COST] = total->real_sum,
                              [SORT_SELF] = total->self_sum,
                              [SORT_CALLS] = total->calls,
                              [SORT_SIZE] = total->size,
                              [SORT_NAME] = 0};
    return ranks[report->options->sort];
}

static int by_rank(const void *a, const void *b, void *options)
{
    const Ranked *first = a, *second = b;
    int order = ((const ReportOptions *)options)->sort == SORT_NAME
                    ? strcmp(first->routine->name, second->routine->name)
                    : compare_numbers(second->rank, first->rank);
    return order ? order : routine_costlier_first(&first->routine, &second->routine);
}

static bool matters(const Report *report, uint64_t cost)
{
    return (double)cost >= report->options->min_share * (double)report->profile->total_cost;
}

static bool is_in_objects(const Routine *routine, char *const *globs)
{
    g_autofree char *object = g_utf8_make_valid(routine->object, -1);
    for (; *globs; globs++) {
        g_autofree char *pattern = g_utf8_make_valid(*globs, -1);
        if (g_pattern_match_simple(pattern, object))
            return true;
    }
    return false;
}

static void remove_start_up(GPtrArray *routines, const Profile *profile)
{
    g_autoptr(GHashTable) start_up = start_up_routines(profile);
    int kept = 0;
    for (size_t i = 0; i < routines->len; i++)
        if (!g_hash_table_contains(start_up, routines->pdata[i]))
            routines->pdata[kept++] = routines->pdata[i];
    g_ptr_array_set_size(routines, kept);
}

/* The routines that pass the filters, in order. */
static GPtrArray *routines_in_order(const Report *report)
{
    const ReportOptions *options = report->options;
    const GPtrArray *given = options->routines;
    g_autoptr(GArray) ranked = g_array_new(FALSE, FALSE, sizeof(Ranked));
    for (size_t i = 0; i < (given ? given->len : report->profile->routines.count); i++) {
        const Routine *routine = given ? given->pdata[i] : report->profile->routines.at[i];
        bool is_idle = !routine->total.real_sum && !given &&
                       format_is_for_people(options->format) &&
                       report->profile->run.cost_unit >= COST_ALLOCATED;
        if (!is_idle && (!options->objects || is_in_objects(routine, options->objects)) &&
            (options->by != BY_ROUTINE || matters(report, routine->total.real_sum)))
            g_array_append_vals(ranked, &(Ranked){routine, rank_of(report, routine)}, 1);
    }
    g_array_sort_with_data(ranked, by_rank, (void *)options);
    GPtrArray *routines = g_ptr_array_sized_new(ranked->len);
    for (size_t i = 0; i < ranked->len; i++)
        g_ptr_array_add(routines, (void *)g_array_index(ranked, Ranked, i).routine);
    return routines;
}

Selection selection_of(const Report *report)
{
    const ReportOptions *options = report->options;
    g_autoptr(GPtrArray) routines = routines_in_order(report);
    GPtrArray *items = options->by == BY_ROUTINE
                           ? g_ptr_array_ref(routines)
                           : breakdown(report->profile, routines, options->by);
    size_t count = items->len;
    while (options->by != BY_ROUTINE && count &&
           !matters(report, ((Portion *)items->pdata[count - 1])->cost))
        count--;
    size_t shown = options->top ? MIN(options->top, count) : count;
    if (shown < count && options->by == BY_ROUTINE && !options->routines && !options->objects &&
        format_is_for_people(options->format))
        remove_start_up(items, report->profile);
    g_ptr_array_set_size(items, (int)MIN(shown, items->len));
    return (Selection){report, items, count,
                       options->by == BY_ROUTINE && options->routines && count == 1};
}

static json_t *portion_json(const Profile *profile, const Portion *part)
{
    return json_pack("{so so so so so so so}", "name", json_text(part->name), "location",
                     json_text_take(text_place(part->place)), "self_cost", json_count(part->cost),
                     "share", json_share(part->cost, profile->total_cost), "reads",
                     run_has_reads(&profile->run) ? json_count(part->reads) : json_null(), "hosts",
                     json_count(part->hosts), "routine", json_text(part->routine->name));
}

static json_t *row_at(const void *source, size_t index)
{
    const Selection *selection = source;
    const Report *report = selection->report;
    const void *item = selection->items->pdata[index];
    if (report->options->by != BY_ROUTINE)
        return portion_json(report->profile, item);
    bool with_fits = selection->detailed || report->options->format == AS_JSON;
    return routine_json(report->profile, report->sweep, item, with_fits);
}

RowStream selection_rows(const Selection *selection)
{
    return (RowStream){.row_at = row_at, .source = selection, .count = selection->items->len};
}
