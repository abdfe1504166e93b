/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/text/report.h"

#include "profile/format.h"
#include "render/text/caveats.h"
#include "render/text/details.h"
#include "render/text/runs.h"
#include "render/text/warnings.h"
#include "render/verdicts/findings.h"

/* Under a routine, the table lists the few inlined functions that hold a real part of the run. */
enum { MOST_INLINED_ROWS = 3 };
static const double LEAST_INLINED_SHARE = 0.01;

static json_t *location_without_lines(const json_t *row, Grouping by)
{
    if (by == BY_LINE)
        return json_text_take(name_short(json_string_value(json_object_get(row, "name"))));
    return json_text(json_string_value(json_object_get(row, "object")));
}

/* The rows as people see them: inlined functions follow their routine. */
static json_t *rows_for_people(const Report *report, const RowStream *rows)
{
    json_t *shown = json_array();
    for (size_t i = 0; i < rows->count; i++) {
        json_t *row = rows->row_at(rows->source, i);
        if (json_is_null(json_object_get(row, "location")))
            json_object_set_new(row, "location", location_without_lines(row, report->options->by));
        json_array_append_new(shown, row);
        const json_t *inlined = json_object_get(row, "inlined");
        for (size_t k = 0; k < MIN(json_array_size(inlined), MOST_INLINED_ROWS); k++) {
            json_t *function = json_array_get(inlined, k);
            if (json_number_value(json_object_get(function, "self_cost")) <
                LEAST_INLINED_SHARE * (double)report->profile->total_cost)
                break;
            g_autofree char *name =
                name_short(json_string_value(json_object_get(function, "name")));
            function = json_copy(function);
            json_object_set_new(function, "name",
                                json_text_take(g_strconcat("  inlined: ", name, NULL)));
            json_array_append_new(shown, function);
        }
    }
    return shown;
}

static void print_table(const Report *report, const Column *columns, const RowStream *rows)
{
    if (format_is_rows_only(report->options->format)) {
        table_print_stream(report->out, report->options->format, columns, rows);
        return;
    }
    g_autoptr(json_t) shown = rows_for_people(report, rows);
    table_print(report->out, report->options->format, columns, shown);
}

static void print_portions(const Report *report, const RowStream *rows)
{
    Grouping by = report->options->by;
    const Run *run = &report->profile->run;
    const Column columns[] = {
        {"self_cost", "Self", SHOW_COUNT},
        {"share", "Share", SHOW_SHARE},
        {"reads", run_has_reads(run) ? "Cells read" : NULL, SHOW_COUNT},
        {"hosts", "Routines", SHOW_COUNT},
        {"name",
         by == BY_FILE      ? "File"
         : by == BY_INLINED ? "Function"
                            : NULL,
         by == BY_FILE ? SHOW_TEXT : SHOW_NAME},
        {"location",
         by == BY_FILE   ? NULL
         : by == BY_LINE ? "Line"
                         : "Costliest line",
         SHOW_TEXT},
        {"routine", "Mostly in", SHOW_NAME},
        {0},
    };
    print_table(report, columns, rows);
}

static void print_routines(const Report *report, const RowStream *rows)
{
    const Run *run = &report->profile->run;
    bool has_sizes = run_has_sizes(run);
    Column columns[] = {
        {"share", "Share", SHOW_SHARE},
        {"cost", "Cost", SHOW_COUNT},
        {"self_cost", "Self", SHOW_COUNT},
        {"calls", profile_has_calls(report->profile) ? "Calls" : NULL, SHOW_COUNT},
        {"min_size", NULL, SHOW_COUNT},
        {"max_size", has_sizes ? "Max input" : NULL, SHOW_COUNT},
        {"growth", has_sizes ? "Growth" : NULL, SHOW_TEXT},
        {"workload_growth", "With workload", SHOW_TEXT},
        {"location", "Where", SHOW_TEXT},
        {"name", "Routine", SHOW_NAME},
        {"object", NULL, SHOW_TEXT},
        {0},
    };
    enum { WORKLOAD_COLUMN = 7 };
    for (size_t i = WORKLOAD_COLUMN; !report->sweep && columns[i].key; i++)
        columns[i] = columns[i + 1];
    print_table(report, columns, rows);
}

/* Takes the sentence, which may be NULL. */
static void print_caveat(const Report *report, char *sentence)
{
    if (sentence)
        line_print(report->out, report->options->format, "%s", sentence);
    g_free(sentence);
}

/* A sweep that has just run has its own, with the placeholders. A stored one has the largest run's.
 */
static const char *command_of(const Report *report)
{
    const char *command = report->profile->run.command;
    const SweepRuns *runs = report->sweep ? sweep_all(report->sweep) : &(SweepRuns){0};
    LIST_EACH (run, *runs)
        if (g_str_equal(run->profile->run.command, command))
            return runs->at[runs->count - 1].profile->run.command;
    return command;
}

static void print_legend(const Report *report)
{
    FILE *out = report->out;
    Format format = report->options->format;
    print_caveat(report, legend_of_cost(&report->profile->run));
    print_caveat(report, caveat_on_tracing(report->profile));
    if (!run_has_sizes(&report->profile->run))
        return;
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
    g_autofree char *command = g_utf8_make_valid(command_of(report), -1);
    enum { LONGEST_COMMAND = 100 };
    if (g_utf8_strlen(command, -1) > LONGEST_COMMAND)
        g_strlcpy(g_utf8_offset_to_pointer(command, LONGEST_COMMAND - 3), "...", sizeof "...");
    line_print(report->out, format, "%s: %s %s in %s routines%s",
               *command ? command : "The profile", total, text_cost_unit(&profile->run), routines,
               !report->sweep                                 ? ""
               : measure_is_a_maximum(profile->run.cost_unit) ? ", in the greatest of these runs:"
                                                              : ", over all these runs:");
    if (report->sweep)
        runs_print(report->out, format, report->sweep);
    print_caveat(report, caveat_on_sizes("It", &profile->run, report->sweep));
    warnings_print(report->out, format, "Warning", profile);
    print_caveat(report, caveat_on_interpreter(profile));
    line_print(report->out, format, "%s", "");
}

static void print_json(const Report *report, const RowStream *rows)
{
    const Run *run = &report->profile->run;
    g_auto(Findings) findings = findings_of(report->profile, report->sweep);
    g_autoptr(json_t) whole = json_pack(
        "{so so ss si so so}", "command", json_text(run->command), "cost_unit",
        json_text(run->event ? run->event : format_cost_units[run->cost_unit]), "input_metric",
        format_metrics[run->metric], "memory_resolution", (int)run->resolution, "workload",
        run->workload ? json_count(run->workload) : json_null(), "total_cost",
        json_count(report->profile->total_cost));
    json_object_set_new(whole, "processor", json_text(run_processor(run)));
    runs_add_to(whole, report->profile, report->sweep, !report->options->is_of_one_measure);
    json_object_set_new(whole, "left_out", left_out_json(report->profile));
    warnings_add_to(whole, report->profile);
    json_t *unjudged = json_array();
    LIST_EACH (routine, findings.unjudged)
        json_array_append_new(unjudged, json_text((*routine)->name));
    json_object_set_new(whole, "findings", findings_json(&findings, &findings.list));
    json_object_set_new(whole, "leads", findings_json(&findings, &findings.leads));
    json_object_set_new(whole, "unjudged", unjudged);
    json_print_stream(report->out, whole, report->options->by == BY_ROUTINE ? "routines" : "rows",
                      rows);
}

void report_print(FILE *out, const Profile *profile, const Sweep *sweep,
                  const ReportOptions *options)
{
    Report report = {out, profile, sweep && sweep_all(sweep)->count ? sweep : NULL, options};
    Format format = options->format;
    Selection selection = selection_of(&report);
    g_autoptr(GPtrArray) items = selection.items;
    RowStream rows = selection_rows(&selection);
    g_autoptr(Details) details = selection.detailed ? details_of(profile, items->pdata[0]) : NULL;
    if (format == AS_JSON) {
        rows.members = details ? details_members(details) : NULL;
        print_json(&report, &rows);
        return;
    }
    if (details) {
        g_autoptr(json_t) row = rows.row_at(rows.source, 0);
        warnings_print(out, format, "Warning", profile);
        details_print(out, format, details, row, options->top);
        return;
    }
    if (!format_is_rows_only(format)) {
        g_auto(Findings) findings = findings_of(profile, report.sweep);
        print_heading(&report);
        findings_print(out, format, &findings, options->read_source);
    }
    (options->by == BY_ROUTINE ? print_routines : print_portions)(&report, &rows);
    if (format == AS_TEXT)
        fputc('\n', out);
    if (items->len < selection.matching)
        line_print(out, format, "These are %u of %zu rows; aprof report --top=0 shows all.",
                   items->len, selection.matching);
    if (options->by == BY_ROUTINE) {
        print_legend(&report);
        if (!options->is_of_one_measure)
            measures_print(out, format, profile);
    }
}
