#include "render/report.h"

#include "analysis/blame.h"
#include "profile/format.h"
#include "render/routine.h"

#include <string.h>

/* Under a routine, the table lists the few inlined functions that hold a real part of the run. */
enum { MOST_INLINED_ROWS = 3 };
static const double LEAST_INLINED_SHARE = 0.01;

const char *const report_sort_names[] = {"cost", "self", "calls", "size", "growth", "name", NULL};

typedef struct {
    FILE *out;
    const Profile *profile;
    const Series *series; /* NULL without one */
    const ReportOptions *options;
} Report;

typedef struct {
    const Routine *routine;
    uint64_t rank; /* the greatest comes first */
} Ranked;

static uint64_t rank_of(const Report *report, const Routine *routine)
{
    const Tuple *total = &routine->total;
    if (report->options->sort == SORT_GROWTH) {
        Growth growth = report->series ? series_growth(report->series, routine, COST_CUMULATIVE)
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
    return order ? order : routine_dearer_first(&first->routine, &second->routine);
}

static bool matters(const Report *report, uint64_t cost)
{
    return (double)cost >= report->options->min_share * (double)report->profile->total_cost;
}

static bool is_in_object(const Routine *routine, const char *glob)
{
    g_autofree char *pattern = g_utf8_make_valid(glob, -1);
    g_autofree char *object = g_utf8_make_valid(routine->object, -1);
    return g_pattern_match_simple(pattern, object);
}

/* The routines that only lead to main hold all of the cost, and would head every short table. */
static GPtrArray *start_up_routines(const Profile *profile)
{
    GPtrArray *above = g_ptr_array_new();
    LIST_EACH (routine, profile->routines) {
        if (!g_str_equal((*routine)->name, "main"))
            continue;
        const Edge *edge = dearest_caller(*routine);
        for (int step = 0; edge && step < LONGEST_WALK; step++, edge = dearest_caller(edge->caller))
            g_ptr_array_add(above, (void *)edge->caller);
    }
    return above;
}

/* The routines that pass the filters, in order. */
static GPtrArray *selection(const Report *report)
{
    const ReportOptions *options = report->options;
    const GPtrArray *given = options->routines;
    g_autoptr(GArray) ranked = g_array_new(FALSE, FALSE, sizeof(Ranked));
    for (size_t i = 0; i < (given ? given->len : report->profile->routines.count); i++) {
        const Routine *routine = given ? given->pdata[i] : report->profile->routines.at[i];
        if ((!options->object || is_in_object(routine, options->object)) &&
            (options->by != BY_ROUTINE || matters(report, routine->total.real_sum)))
            g_array_append_vals(ranked, &(Ranked){routine, rank_of(report, routine)}, 1);
    }
    g_array_sort_with_data(ranked, by_rank, (void *)options);
    GPtrArray *routines = g_ptr_array_sized_new(ranked->len);
    for (size_t i = 0; i < ranked->len; i++)
        g_ptr_array_add(routines, (void *)g_array_index(ranked, Ranked, i).routine);
    return routines;
}

static size_t rows_shown(const Report *report, size_t count)
{
    return report->options->top ? MIN(report->options->top, count) : count;
}

static json_t *routine_rows(const Report *report, const GPtrArray *routines)
{
    size_t wanted = rows_shown(report, routines->len);
    bool is_short = wanted < routines->len && !report->options->routines &&
                    format_is_for_people(report->options->format);
    g_autoptr(GPtrArray) skipped =
        is_short ? start_up_routines(report->profile) : g_ptr_array_new();
    json_t *rows = json_array();
    for (size_t i = 0; i < routines->len && json_array_size(rows) < wanted; i++)
        if (!g_ptr_array_find(skipped, routines->pdata[i], NULL))
            json_array_append_new(
                rows, routine_json(report->profile, report->series, routines->pdata[i]));
    return rows;
}

static json_t *part_rows(const Report *report, const GPtrArray *routines, size_t *count)
{
    Grouping by = report->options->by;
    g_autoptr(GPtrArray) parts = breakdown(report->profile, routines, by);
    *count = 0;
    while (*count < parts->len && matters(report, ((Part *)parts->pdata[*count])->cost))
        ++*count;
    json_t *rows = json_array();
    for (size_t i = 0; i < rows_shown(report, *count); i++) {
        const Part *part = parts->pdata[i];
        json_array_append_new(
            rows,
            json_pack("{so so so so so so so}", "name", json_text(part->name), "location",
                      json_text_take(text_place(part->place)), "self_cost", json_count(part->cost),
                      "share", json_share(part->cost, report->profile->total_cost), "reads",
                      json_count(part->reads), "hosts", json_count(part->hosts), "routine",
                      json_text(part->routine->name)));
    }
    return rows;
}

static void print_parts(const Report *report, const json_t *rows)
{
    Grouping by = report->options->by;
    const Column columns[] = {
        {"self_cost", "Self", SHOW_COUNT},
        {"share", "Share", SHOW_SHARE},
        {"reads", "Cells read", SHOW_COUNT},
        {"hosts", "Routines", SHOW_COUNT},
        {"name",
         by == BY_FILE      ? "File"
         : by == BY_INLINED ? "Function"
                            : NULL,
         by == BY_FILE ? SHOW_TEXT : SHOW_NAME},
        {"location",
         by == BY_FILE   ? NULL
         : by == BY_LINE ? "Line"
                         : "Dearest line",
         SHOW_TEXT},
        {"routine", "Mostly in", SHOW_NAME},
        {0},
    };
    table_print(report->out, report->options->format, columns, rows);
}

/* The rows as people see them: a routine without lines shows its object, and inlined functions
 * follow their routine. */
static json_t *rows_for_people(const Report *report, const json_t *rows)
{
    json_t *shown = json_array();
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_copy(json_array_get(rows, i));
        if (json_is_null(json_object_get(row, "location")))
            json_object_set(row, "location", json_object_get(row, "object"));
        json_array_append_new(shown, row);
        const json_t *inlined = json_object_get(row, "inlined");
        for (size_t k = 0; k < MIN(json_array_size(inlined), MOST_INLINED_ROWS); k++) {
            json_t *function = json_array_get(inlined, k);
            if (json_number_value(json_object_get(function, "self_cost")) <
                LEAST_INLINED_SHARE * (double)report->profile->total_cost)
                break;
            g_autofree char *name =
                text_short_name(json_string_value(json_object_get(function, "name")));
            function = json_copy(function);
            json_object_set_new(function, "name",
                                json_text_take(g_strconcat("  inlined: ", name, NULL)));
            json_array_append_new(shown, function);
        }
    }
    return shown;
}

static void print_routines(const Report *report, const json_t *rows)
{
    Format format = report->options->format;
    Column columns[] = {
        {"share", "Share", SHOW_SHARE},    {"cost", "Cost", SHOW_COUNT},
        {"self_cost", "Self", SHOW_COUNT}, {"calls", "Calls", SHOW_COUNT},
        {"min_size", NULL, SHOW_COUNT},    {"max_size", "Max input", SHOW_COUNT},
        {"growth", "Growth", SHOW_TEXT},   {"workload_growth", "With workload", SHOW_TEXT},
        {"location", "Where", SHOW_TEXT},  {"name", "Routine", SHOW_NAME},
        {"object", NULL, SHOW_TEXT},       {0},
    };
    enum { WORKLOAD_COLUMN = 7 };
    for (size_t i = WORKLOAD_COLUMN; !report->series && columns[i].key; i++)
        columns[i] = columns[i + 1];
    g_autoptr(json_t) shown = format == AS_CSV ? NULL : rows_for_people(report, rows);
    table_print(report->out, format, columns, shown ? shown : rows);
}

static void print_legend(const Report *report)
{
    FILE *out = report->out;
    Format format = report->options->format;
    line_print(out, format, "Cost counts %s, callees included; Self leaves them out.",
               text_cost_unit(&report->profile->run));
    line_print(out, format,
               "A call's input n is the distinct %u-byte cells that it reads, so a binary search "
               "grows as n.",
               report->profile->run.resolution);
    line_print(out, format,
               "Growth is blank where the calls show too little; --routine NAME says why.");
}

static void print_heading(const Report *report)
{
    const Profile *profile = report->profile;
    Format format = report->options->format;
    g_autofree char *total = text_count((double)profile->total_cost);
    g_autofree char *routines = text_count((double)profile->routines.count);
    g_autofree char *command = g_utf8_make_valid(profile->run.command, -1);
    enum { LONGEST_COMMAND = 100 };
    if (g_utf8_strlen(command, -1) > LONGEST_COMMAND)
        g_strlcpy(g_utf8_offset_to_pointer(command, LONGEST_COMMAND - 3), "...", sizeof "...");
    line_print(report->out, format, "%s: %s %s in %s routines%s",
               *command ? command : "The profile", total, text_cost_unit(&profile->run), routines,
               report->series ? ", over all these runs:" : "");
    for (size_t i = 0; report->series && i < report->series->steps.count; i++) {
        const Step *step = &report->series->steps.at[i];
        g_autofree char *workload = text_count((double)step->workload);
        g_autofree char *cost = text_count((double)step->profile->total_cost);
        line_print(report->out, format, "  at workload %s: %s", workload, cost);
    }
    line_print(report->out, format, "%s", "");
}

static void print_json(const Report *report, json_t *rows)
{
    const Run *run = &report->profile->run;
    g_auto(Findings) findings = findings_of(report->profile, report->series);
    g_autoptr(json_t) whole =
        json_pack("{so ss ss si so so}", "command", json_text(run->command), "cost_unit",
                  format_cost_units[run->cost_unit], "input_metric", format_metrics[run->metric],
                  "memory_resolution", (int)run->resolution, "workload",
                  run->workload ? json_count(run->workload) : json_null(), "total_cost",
                  json_count(report->profile->total_cost));
    if (report->series) {
        json_t *runs = json_array();
        LIST_EACH (step, report->series->steps)
            json_array_append_new(runs,
                                  json_pack("{so so}", "workload", json_count(step->workload),
                                            "total_cost", json_count(step->profile->total_cost)));
        json_object_set_new(whole, "runs", runs);
    }
    if (report->options->left_out)
        json_object_set(whole, "left_out", report->options->left_out);
    json_t *unjudged = json_array();
    LIST_EACH (routine, findings.unjudged)
        json_array_append_new(unjudged, json_text((*routine)->name));
    json_object_set_new(whole, "findings", findings_json(&findings));
    json_object_set_new(whole, "unjudged", unjudged);
    json_object_set(whole, report->options->by == BY_ROUTINE ? "routines" : "rows", rows);
    json_print(report->out, whole);
}

void report_print(FILE *out, const Profile *profile, const Series *series,
                  const ReportOptions *options)
{
    Report report = {out, profile, series && series->steps.count ? series : NULL, options};
    Format format = options->format;
    g_autoptr(GPtrArray) routines = selection(&report);
    size_t count = routines->len;
    g_autoptr(json_t) rows = options->by == BY_ROUTINE ? routine_rows(&report, routines)
                                                       : part_rows(&report, routines, &count);
    bool detailed = options->by == BY_ROUTINE && options->routines && count == 1;
    if (detailed)
        routine_add_details(json_array_get(rows, 0), profile, routines->pdata[0]);
    if (format == AS_JSON) {
        print_json(&report, rows);
        return;
    }
    if (detailed) {
        routine_print_details(out, format, profile, json_array_get(rows, 0), options->top);
        return;
    }
    if (format != AS_CSV) {
        g_auto(Findings) findings = findings_of(profile, report.series);
        print_heading(&report);
        findings_print(out, format, &findings);
    }
    (options->by == BY_ROUTINE ? print_routines : print_parts)(&report, rows);
    if (format == AS_TEXT)
        fputc('\n', out);
    if (json_array_size(rows) < count)
        line_print(out, format, "These are %zu of %zu rows; aprof report --top=0 shows all.",
                   json_array_size(rows), count);
    if (options->by == BY_ROUTINE)
        print_legend(&report);
}
