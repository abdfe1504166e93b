/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/text/routine.h"

#include "analysis/names/names.h"
#include "analysis/tables/breakdown.h"
#include "render/text/growth.h"

#include <string.h>

static void set(json_t *object, const char *key, json_t *value)
{
    json_object_set_new_nocheck(object, key, value);
}

static GPtrArray *parts_of(const Profile *profile, const Routine *routine, Grouping by)
{
    g_autoptr(GPtrArray) only = g_ptr_array_new();
    g_ptr_array_add(only, (void *)routine);
    return breakdown(profile, only, by);
}

static json_t *inlined_json(const Profile *profile, const Routine *routine)
{
    bool has_inlined = false;
    LIST_EACH (line, routine->lines)
        has_inlined |= (*line)->place->function != NULL;
    g_autoptr(GPtrArray) parts = has_inlined ? parts_of(profile, routine, BY_INLINED) : NULL;
    json_t *rows = json_array();
    for (size_t i = 0; parts && i < parts->len; i++) {
        const Part *part = parts->pdata[i];
        if (part->inlined)
            json_array_append_new(rows,
                                  json_pack("{so so so}", "name", json_text(part->name), "location",
                                            json_text_take(text_place(part->place)), "self_cost",
                                            json_count(part->cost)));
    }
    return rows;
}

json_t *routine_json(const Profile *profile, const Sweep *sweep, const Routine *routine,
                     bool with_fits)
{
    const Tuple *total = &routine->total;
    Growth growth = growth_of_tuples(&routine->tuples, COST_CUMULATIVE);
    json_t *row = json_object();
    set(row, "name", json_text(routine->name));
    set(row, "object", json_text(routine->object));
    set(row, "location", json_text_take(text_place(routine->place)));
    set(row, "calls", json_count(total->calls));
    set(row, "cost", json_count(total->real_sum));
    set(row, "self_cost", json_count(total->self_sum));
    set(row, "share", json_share(total->real_sum, profile->total_cost));
    set(row, "min_size", json_count(routine->tuples.count ? routine->tuples.at[0].size : 0));
    set(row, "max_size", json_count(total->size));
    set(row, "sizes", json_count(routine->tuples.count));
    set(row, "kernel_input", json_count(total->input.kernel));
    set(row, "thread_input", json_count(total->input.thread));
    set(row, "growth", growth_json(&growth));
    if (with_fits)
        set(row, "fit", fit_json(&growth));
    if (sweep) {
        Growth swept = sweep_growth(sweep, routine, COST_CUMULATIVE);
        set(row, "workload_growth", growth_json(&swept));
        if (with_fits) {
            Growth own = sweep_growth(sweep, routine, COST_SELF);
            set(row, "workload_fit", fit_json(&swept));
            set(row, "workload_self_growth", growth_json(&own));
        }
    }
    set(row, "inlined", inlined_json(profile, routine));
    return row;
}

static json_t *tuples_json(const Tuples *tuples)
{
    json_t *rows = json_array();
    LIST_EACH (tuple, *tuples) {
        json_t *row = json_object();
        set(row, "size", json_count(tuple->size));
        set(row, "calls", json_count(tuple->calls));
        set(row, "min", json_count(tuple->min));
        set(row, "mean", json_figure((double)tuple->sum / (double)tuple->calls));
        set(row, "max", json_count(tuple->max));
        set(row, "cost", json_count(tuple->real_sum));
        set(row, "self_min", json_count(tuple->self_min));
        set(row, "self_max", json_count(tuple->self_max));
        set(row, "self_cost", json_count(tuple->self_sum));
        set(row, "kernel_input", json_count(tuple->input.kernel));
        set(row, "thread_input", json_count(tuple->input.thread));
        json_array_append_new(rows, row);
    }
    return rows;
}

static int costlier_row_first(const void *a, const void *b)
{
    double first = json_number_value(json_object_get(*(json_t *const *)a, "cost"));
    double second = json_number_value(json_object_get(*(json_t *const *)b, "cost"));
    return (first < second) - (first > second);
}

/* Frees the array. */
static json_t *costliest_first(GPtrArray *rows)
{
    json_t *sorted = json_array();
    g_ptr_array_sort(rows, costlier_row_first);
    for (size_t i = 0; i < rows->len; i++)
        json_array_append_new(sorted, rows->pdata[i]);
    g_ptr_array_unref(rows);
    return sorted;
}

static json_t *edges_json(Edge *const *edges, size_t count, bool of_callers)
{
    GPtrArray *rows = g_ptr_array_new();
    for (size_t i = 0; i < count; i++) {
        const Edge *edge = edges[i];
        json_t *row = json_object();
        set(row, "name", json_text((of_callers ? edge->caller : edge->callee)->name));
        set(row, "location", json_text_take(text_place(edge->place)));
        set(row, "calls", json_count(edge->totals.calls));
        set(row, "cost", json_count(edge->totals.cost));
        set(row, "max_size", json_count(edge->totals.size_max));
        g_ptr_array_add(rows, row);
    }
    return costliest_first(rows);
}

static json_t *lines_json(const Profile *profile, const Routine *routine)
{
    g_autoptr(GPtrArray) parts = parts_of(profile, routine, BY_LINE);
    json_t *rows = json_array();
    for (size_t i = 0; i < parts->len; i++) {
        const Part *part = parts->pdata[i];
        if (!part->place)
            continue;
        json_t *row = json_object();
        set(row, "location", json_text_take(text_place(part->place)));
        set(row, "inlined", json_text(part->place->function));
        set(row, "self_cost", json_count(part->cost));
        set(row, "reads", json_count(part->reads));
        json_array_append_new(rows, row);
    }
    return rows;
}

/* The callers from the nearest outwards; the far end of a deep path tells little. */
static char *path_text(const Context *context)
{
    enum { MOST_CALLERS = 32 };
    GString *path = g_string_new(NULL);
    for (size_t i = 0; context && i < MOST_CALLERS; context = context->parent, i++) {
        g_autofree char *name = name_short(context->routine->name);
        g_string_append_printf(path, "%s%s", i ? " < " : "", name);
    }
    return g_string_free(g_string_append(path, context ? " < ..." : ""), FALSE);
}

static json_t *contexts_json(const Routine *routine)
{
    GPtrArray *rows = g_ptr_array_new();
    LIST_EACH (context, routine->contexts) {
        const Tuples *tuples = &(*context)->tuples;
        Growth growth = growth_of_tuples(tuples, COST_CUMULATIVE);
        Tuple total = tuples_total(tuples);
        json_t *row = json_object();
        set(row, "path", json_text_take(path_text(*context)));
        set(row, "calls", json_count(total.calls));
        set(row, "cost", json_count(total.real_sum));
        set(row, "max_size", json_count(total.size));
        set(row, "growth", growth_json(&growth));
        g_ptr_array_add(rows, row);
    }
    return costliest_first(rows);
}

void routine_add_details(json_t *row, const Profile *profile, const Routine *routine)
{
    set(row, "tuples", tuples_json(&routine->tuples));
    set(row, "callers", edges_json(routine->callers.at, routine->callers.count, true));
    set(row, "callees", edges_json(routine->callees.at, routine->callees.count, false));
    set(row, "lines", lines_json(profile, routine));
    set(row, "contexts", contexts_json(routine));
}

static const Column tuple_columns[] = {
    {"size", "Input size", SHOW_COUNT}, {"calls", "Calls", SHOW_COUNT},
    {"min", "Least cost", SHOW_COUNT},  {"mean", "Mean", SHOW_COUNT},
    {"max", "Worst", SHOW_COUNT},       {"cost", "Total", SHOW_COUNT},
    {"self_min", NULL, SHOW_COUNT},     {"self_max", NULL, SHOW_COUNT},
    {"self_cost", "Self", SHOW_COUNT},  {"kernel_input", NULL, SHOW_COUNT},
    {"thread_input", NULL, SHOW_COUNT}, {0},
};
static const Column edge_columns[] = {
    {"cost", "Cost", SHOW_COUNT},
    {"calls", "Calls", SHOW_COUNT},
    {"max_size", "Largest input", SHOW_COUNT},
    {"location", "Call at", SHOW_TEXT},
    {"name", "Routine", SHOW_NAME},
    {0},
};
static const Column inlined_columns[] = {
    {"self_cost", "Self", SHOW_COUNT},
    {"location", "Costliest line", SHOW_TEXT},
    {"name", "Function", SHOW_NAME},
    {0},
};
static const Column line_columns[] = {
    {"self_cost", "Self", SHOW_COUNT},
    {"reads", "Cells read", SHOW_COUNT},
    {"location", "Line", SHOW_TEXT},
    {"inlined", "Inlined from", SHOW_NAME},
    {0},
};
static const Column context_columns[] = {
    {"cost", "Cost", SHOW_COUNT},
    {"calls", "Calls", SHOW_COUNT},
    {"max_size", "Largest input", SHOW_COUNT},
    {"growth", "Growth", SHOW_TEXT},
    {"path", "Path of calls", SHOW_TEXT},
    {0},
};

static const char *text_at(const json_t *row, const char *key)
{
    return json_string_value(json_object_get(row, key));
}

static void print_growth(FILE *out, Format format, const char *against, const json_t *classes,
                         const json_t *fit)
{
    const char *likelier = json_string_value(json_array_get(classes, 0));
    const char *other = json_string_value(json_array_get(classes, 1));
    g_autofree char *error = text_share(json_number_value(json_object_get(fit, "error")));
    if (likelier)
        line_print(out, format, "  Growth with %s: %s%s%s. The cost is about %s, give or take %s.",
                   against, likelier, other ? " or " : "", other ? other : "",
                   text_at(fit, "formula"), error);
    else if (fit)
        line_print(out, format, "  Growth with %s: not known; %s.", against,
                   text_at(fit, "reason"));
}

static void print_summary(FILE *out, Format format, const Profile *profile, const json_t *row)
{
    g_autofree char *calls = json_count_text(row, "calls"), *cost = json_count_text(row, "cost");
    g_autofree char *self = json_count_text(row, "self_cost");
    g_autofree char *least = json_count_text(row, "min_size"),
                    *most = json_count_text(row, "max_size");
    g_autofree char *share = text_share(json_number_value(json_object_get(row, "share")));
    const char *location = text_at(row, "location");
    enum { LONGEST_FULL_NAME = 200 }; /* two lines; a template's name can fill the screen */
    const char *name = text_at(row, "name");
    g_autofree char *plain = strlen(name) > LONGEST_FULL_NAME ? name_plain(name) : NULL;
    line_print(out, format, "%s, in %s%s%s", plain ? plain : name, text_at(row, "object"),
               location ? " at " : "", location ? location : "");
    line_print(out, format, "  %s call%s cost %s %s (%s of the run), %s of them in its own code.",
               calls, g_str_equal(calls, "1") ? "" : "s", cost, text_cost_unit(&profile->run),
               share, self);
    bool varies = !g_str_equal(least, most);
    line_print(out, format, "  Its input, the distinct %u-byte cells that a call reads: %s%s%s.",
               profile->run.resolution, least, varies ? " to " : "", varies ? most : "");
    print_growth(out, format, "its input size n", json_object_get(row, "growth"),
                 json_object_get(row, "fit"));
    print_growth(out, format, "the workload n", json_object_get(row, "workload_growth"),
                 json_object_get(row, "workload_fit"));
}

void routine_print_details(FILE *out, Format format, const Profile *profile, const json_t *row,
                           size_t top)
{
    static const struct {
        const char *key, *title;
        const Column *columns;
    } sections[] = {
        {"tuples", "Cost of a call, by input size", tuple_columns},
        {"callers", "Called by", edge_columns},
        {"callees", "Calls", edge_columns},
        {"inlined", "Inlined into it", inlined_columns},
        {"lines", "Its lines", line_columns},
        {"contexts", "Its calling contexts", context_columns},
    };
    print_summary(out, format, profile, row);
    for (size_t i = 0; i < (format_is_rows_only(format) ? 1 : COUNT_OF(sections)); i++) {
        const json_t *all = json_object_get(row, sections[i].key);
        size_t count = json_array_size(all), shown = top ? MIN(top, count) : count;
        if (!count && !format_is_rows_only(format))
            continue;
        /* The tuples are thinned evenly, and the other tables lose their cheap end. */
        g_autoptr(json_t) rows = json_array();
        for (size_t k = 0; k < shown; k++)
            json_array_append(
                rows, json_array_get(all, i || shown < 2 ? k : k * (count - 1) / (shown - 1)));
        line_print(out, format, "%s", "");
        if (shown < count)
            line_print(out, format, "%s (%zu of %zu rows; --top=0 shows all):", sections[i].title,
                       shown, count);
        else
            line_print(out, format, "%s:", sections[i].title);
        table_print(out, format, sections[i].columns, rows);
    }
}
