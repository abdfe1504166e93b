/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/text/details.h"

#include "analysis/growth/measures.h"
#include "analysis/names/names.h"
#include "render/text/routine.h"
#include "render/verdicts/growth.h"

#include <string.h>

enum { TUPLES, CALLERS, CALLEES, LINES, CONTEXTS, TABLES };

typedef struct {
    const Run *run;
    RowMaker row_at;
    const GPtrArray *items;
} Table;

struct Details {
    const Profile *profile;
    Table sources[TABLES];
    GPtrArray *items[TABLES]; /* behind each table but the tuples, the costliest first */
    GPtrArray *parts;         /* owns the lines */
    RowStream tables[TABLES + 1];
};

static json_t *tuple_row(const void *tuples, size_t index)
{
    const Tuple *tuple = &((const Tuples *)tuples)->at[index];
    return json_pack(
        "{so so so so so so so so so so so}", "size", json_count(tuple->size), "calls",
        json_count(tuple->calls), "min", json_count(tuple->min), "mean",
        json_figure((double)tuple->sum / (double)tuple->calls), "max", json_count(tuple->max),
        "cost", json_count(tuple->real_sum), "self_min", json_count(tuple->self_min), "self_max",
        json_count(tuple->self_max), "self_cost", json_count(tuple->self_sum), "kernel_input",
        json_count(tuple->input.kernel), "thread_input", json_count(tuple->input.thread));
}

static const void *item_at(const void *items, size_t index)
{
    return ((const GPtrArray *)items)->pdata[index];
}

static json_t *edge_row(const Edge *edge, const Routine *other)
{
    return json_pack("{so so so so so}", "name", json_text(other->name), "location",
                     json_text_take(text_place(edge->place)), "calls",
                     json_count(edge->totals.calls), "cost", json_count(edge->totals.cost),
                     "max_size", json_count(edge->totals.size_max));
}

static json_t *caller_row(const void *edges, size_t index)
{
    const Edge *edge = item_at(edges, index);
    return edge_row(edge, edge->caller);
}

static json_t *callee_row(const void *edges, size_t index)
{
    const Edge *edge = item_at(edges, index);
    return edge_row(edge, edge->callee);
}

static json_t *line_row(const void *parts, size_t index)
{
    const Portion *part = item_at(parts, index);
    return json_pack("{so so so so}", "location", json_text_take(text_place(part->place)),
                     "inlined", json_text(part->place->function), "self_cost",
                     json_count(part->cost), "reads", json_count(part->reads));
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

static json_t *context_row(const void *contexts, size_t index)
{
    const Context *context = item_at(contexts, index);
    Growth growth = growth_of_tuples(&context->tuples, COST_CUMULATIVE);
    Tuple total = tuples_total(&context->tuples);
    return json_pack("{so so so so so}", "path", json_text_take(path_text(context)), "calls",
                     json_count(total.calls), "cost", json_count(total.real_sum), "max_size",
                     json_count(total.size), "growth", growth_json(&growth));
}

static bool is_unknown(const Run *run, const char *key)
{
    bool has_sizes = run_has_sizes(run);
    return g_str_equal(key, "calls") ? run->samples
           : g_str_equal(key, "reads")
               ? !run_has_reads(run)
               : !has_sizes && (g_str_equal(key, "max_size") || g_str_equal(key, "growth"));
}

static json_t *known_row(const void *source, size_t index)
{
    static const char *const figures[] = {"calls", "reads", "max_size"};
    const Table *table = source;
    json_t *row = table->row_at(table->items, index);
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        if (is_unknown(table->run, figures[i]) && json_object_get(row, figures[i]))
            json_object_set_new(row, figures[i], json_null());
    return row;
}

static int costlier_edge_first(const void *a, const void *b)
{
    return compare_numbers((*(Edge *const *)b)->totals.cost, (*(Edge *const *)a)->totals.cost);
}

static int costlier_context_first(const void *a, const void *b, void *costs)
{
    return compare_numbers(((uint64_t *)costs)[(*(Context *const *)b)->id],
                           ((uint64_t *)costs)[(*(Context *const *)a)->id]);
}

static void gather_items(Details *details, const Routine *routine)
{
    GPtrArray **items = details->items;
    LIST_EACH (edge, routine->callers)
        g_ptr_array_add(items[CALLERS], *edge);
    LIST_EACH (edge, routine->callees)
        g_ptr_array_add(items[CALLEES], *edge);
    g_ptr_array_sort(items[CALLERS], costlier_edge_first);
    g_ptr_array_sort(items[CALLEES], costlier_edge_first);
    for (size_t i = 0; i < details->parts->len; i++)
        if (((const Portion *)details->parts->pdata[i])->place)
            g_ptr_array_add(items[LINES], details->parts->pdata[i]);
    uint64_t *costs = g_new(uint64_t, details->profile->contexts.count);
    LIST_EACH (context, routine->contexts) {
        costs[(*context)->id] = tuples_total(&(*context)->tuples).real_sum;
        g_ptr_array_add(items[CONTEXTS], *context);
    }
    g_ptr_array_sort_with_data(items[CONTEXTS], costlier_context_first, costs);
    g_free(costs);
}

Details *details_of(const Profile *profile, const Routine *routine)
{
    Details *details = g_new(Details, 1);
    *details = (Details){
        profile, .parts = routine_parts(profile, routine, BY_LINE),
        .tables = {{tuple_row, &routine->tuples,
                    !run_has_sizes(&profile->run) ? 0 : routine->tuples.count, .key = "tuples"},
                   {caller_row, .key = "callers"},
                   {callee_row, .key = "callees"},
                   {line_row, .key = "lines"},
                   {context_row, .key = "contexts"}}};
    for (size_t i = CALLERS; i < TABLES; i++)
        details->items[i] = g_ptr_array_new();
    gather_items(details, routine);
    for (size_t i = CALLERS; i < TABLES; i++) {
        RowStream *table = &details->tables[i];
        details->sources[i] = (Table){&profile->run, table->row_at, details->items[i]};
        *table =
            (RowStream){known_row, &details->sources[i], details->items[i]->len, .key = table->key};
    }
    return details;
}

void details_free(Details *details)
{
    for (size_t i = CALLERS; i < TABLES; i++)
        g_ptr_array_unref(details->items[i]);
    g_ptr_array_unref(details->parts);
    g_free(details);
}

const RowStream *details_members(const Details *details)
{
    return details->tables;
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
    g_autofree char *who =
        !profile_has_calls(profile)
            ? g_strdup("Its calls")
            : g_strdup_printf("%s call%s", calls, g_str_equal(calls, "1") ? "" : "s");
    line_print(out, format, "  %s cost %s %s (%s of the run), %s of them in its own code.", who,
               cost, text_cost_unit(&profile->run), share, self);
    const json_t *fit = json_object_get(row, "workload_fit");
    bool is_of_grid = json_object_get(fit, "formula") && !json_object_get(fit, "points");
    bool varies = !g_str_equal(least, most);
    if (run_has_sizes(&profile->run))
        line_print(out, format,
                   "  Its input, the distinct %u-byte cells that a call reads: %s%s%s.",
                   profile->run.resolution, least, varies ? " to " : "", varies ? most : "");
    print_growth(out, format, "its input size n", json_object_get(row, "growth"),
                 json_object_get(row, "fit"));
    print_growth(out, format, is_of_grid ? "the parameters" : "the workload n",
                 json_object_get(row, "workload_growth"), json_object_get(row, "workload_fit"));
}

typedef struct {
    const RowStream *all;
    size_t shown;
} Thinning;

static json_t *thinned_row(const void *source, size_t index)
{
    const Thinning *thinning = source;
    const RowStream *all = thinning->all;
    return all->row_at(all->source, index * (all->count - 1) / MAX(1, thinning->shown - 1));
}

void details_print(FILE *out, Format format, const Details *details, const json_t *row, size_t top)
{
    const RowStream *tables = details->tables;
    const struct {
        RowStream rows;
        const char *title;
        const Column *columns;
    } sections[] = {
        {tables[TUPLES], "Cost of a call, by input size", tuple_columns},
        {tables[CALLERS], "Called by", edge_columns},
        {tables[CALLEES], "Calls", edge_columns},
        {rows_of_array(json_object_get(row, "inlined")), "Inlined into it", inlined_columns},
        {tables[LINES], "Its lines", line_columns},
        {tables[CONTEXTS], "Its calling contexts", context_columns},
    };
    print_summary(out, format, details->profile, row);
    for (size_t i = 0; i < (format_is_rows_only(format) ? 1 : COUNT_OF(sections)); i++) {
        size_t count = sections[i].rows.count, shown = top ? MIN(top, count) : count;
        if (!count && !format_is_rows_only(format))
            continue;
        /* The tuples are thinned evenly, and the other tables lose their cheap end. */
        Thinning thinning = {&sections[i].rows, shown};
        RowStream rows = i ? sections[i].rows : (RowStream){thinned_row, .source = &thinning};
        rows.count = shown;
        line_print(out, format, "%s", "");
        if (shown < count)
            line_print(out, format, "%s (%zu of %zu rows; --top=0 shows all):", sections[i].title,
                       shown, count);
        else
            line_print(out, format, "%s:", sections[i].title);
        Column columns[COUNT_OF(tuple_columns)] = {0};
        for (size_t k = 0; sections[i].columns[k].key; k++) {
            columns[k] = sections[i].columns[k];
            columns[k].title =
                is_unknown(&details->profile->run, columns[k].key) ? NULL : columns[k].title;
        }
        table_print_stream(out, format, columns, &rows);
    }
}
