/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/text/diff.h"

#include "analysis/names/names.h"
#include "profile/format.h"
#include "render/text/gates.h"
#include "render/text/warnings.h"

/* Lists beside the table stay short enough for a comment on a pull request. */
enum { MOST_NAMES = 5, MOST_LINES = 10 };

/* Markdown's paragraphs and tables bring their own. */
static void print_gap(FILE *out, Format format)
{
    if (format == AS_TEXT)
        fputc('\n', out);
}

static void print_json(FILE *out, const Diff *diff, const Gates *gates, const Shown *shown)
{
    json_t *profiles = json_array();
    LIST_EACH (version, *diff->versions) {
        json_t *profile =
            json_pack("{so so so}", "path", json_text(version->path), "total_cost",
                      json_count(version->profile->total_cost), "workload",
                      version->weight > 0 ? json_figure(version->weight) : json_null());
        warnings_add_to(profile, version->profile);
        json_array_append_new(profiles, profile);
    }
    json_t *rows = json_array();
    for (size_t i = 0; i < shown->rows->len; i++)
        json_array_append_new(rows, diff_row_json(diff, shown->rows->pdata[i]));
    const DiffOptions *options = &diff->options;
    const Run *run = &diff->new->profile->run;
    g_autoptr(json_t) whole = json_pack(
        "{ss ss ss so so so so so so so so}", "method", diff_method_names[options->method], "by",
        grouping_names[options->by], "metric", quantity_names[options->quantity], "cost_unit",
        json_text(run->event ? run->event : format_cost_units[run->cost_unit]), "measure",
        json_text(measure_name(run)), "profiles", profiles, "total",
        diff_row_json(diff, diff->total), "gate", gates_json(gates), "held_back",
        json_count(shown->held_back), "within_error", json_count(shown->within_error), "rows",
        rows);
    json_print(out, whole);
}

static const char *unit_of(const Diff *diff)
{
    if (diff->options.quantity <= QUANTITY_COST)
        return text_cost_unit(&diff->new->profile->run);
    return diff->options.quantity == QUANTITY_CALLS ? "calls" : "cells";
}

static void print_totals(FILE *out, Format format, const Diff *diff)
{
    g_autoptr(GString) amounts = g_string_new(NULL);
    for (size_t i = 0; i < diff->versions->count; i++) {
        g_autofree char *amount = text_count((double)diff->total->samples[i].amount);
        g_string_append_printf(amounts, "%s%s in %s", i ? ", " : "", amount,
                               diff->versions->at[i].path);
    }
    g_autofree char *excess = excess_text(diff_excess(diff, diff->total));
    bool weighted = diff->options.method == DIFF_WEIGHTED;
    line_print(out, format, "The whole run's %s, in %s: %s (%s%s%s).",
               quantity_title(diff->options.quantity, true), unit_of(diff), amounts->str, excess,
               weighted ? " per unit of workload" : "",
               diff_is_within_error(diff, diff->total) ? ", which is within the sampling error"
                                                       : "");
    double old = diff->old->weight, new = diff->new->weight;
    if (weighted)
        line_print(out, format,
                   "The workload went from %.15g to %.15g, so Excess is the new amount less %.6g "
                   "times the old.",
                   old, new, new / old);
    else if (old > 0 && new > 0 && old != new)
        line_print(out, format,
                   "The workloads differ (%.15g and %.15g); --method=weighted allows for that.",
                   old, new);
}

static void print_gates(FILE *out, Format format, const Gates *gates)
{
    g_auto(GStrv) lines = gates_lines(gates);
    size_t count = g_strv_length(lines);
    for (size_t i = 0; i < MIN(count, MOST_LINES); i++)
        line_print(out, format, "%s", lines[i]);
    if (count > MOST_LINES)
        line_print(out, format, "There are more failures; --format=json has all.");
}

static void print_growth_changes(FILE *out, Format format, const Diff *routines)
{
    static const Column columns[] = {{"growth_change", "Growth", SHOW_TEXT},
                                     {"old_growth", "Was", SHOW_TEXT},
                                     {"new_growth", "Is", SHOW_TEXT},
                                     {"growth_against", "Against", SHOW_TEXT},
                                     {"location", "Where", SHOW_TEXT},
                                     {"name", "Routine", SHOW_NAME},
                                     {0}};
    g_autoptr(json_t) rows = json_array();
    for (size_t i = 0; i < routines->rows->len; i++)
        if (diff_growth_change_matters(routines, routines->rows->pdata[i]))
            json_array_append_new(rows, diff_row_json(routines, routines->rows->pdata[i]));
    if (!json_array_size(rows))
        return;
    table_print(out, format, columns, rows);
    print_gap(out, format);
}

/* Names the new or the vanished routines that found no room in the table. */
static void print_unlisted(FILE *out, Format format, const Diff *diff, const Shown *shown,
                           const char *status)
{
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < shown->rows->len; i++)
        g_hash_table_add(listed, shown->rows->pdata[i]);
    g_autoptr(GString) names = g_string_new(NULL);
    size_t count = 0;
    for (size_t i = 0; i < diff->rows->len; i++) {
        const DiffRow *row = diff->rows->pdata[i];
        if (g_strcmp0(diff_row_status(row), status) != 0 || g_hash_table_contains(listed, row) ||
            diff_is_within_error(diff, row) || ++count > MOST_NAMES)
            continue;
        g_autofree char *name = name_short(row->name);
        g_string_append_printf(names, "%s%s", count > 1 ? ", " : "", name);
    }
    if (count > MOST_NAMES)
        g_string_append_printf(names, " and %zu more", count - MOST_NAMES);
    if (count)
        line_print(out, format, "Also %s: %s.", status, names->str);
}

static void print_notes(FILE *out, const Diff *diff, const DiffView *view, const Shown *shown)
{
    Format format = view->format;
    const char *title = quantity_title(diff->options.quantity, false);
    if (shown->rows->len)
        line_print(out, format, "The rows show the %s%s, worst first.", title,
                   diff->options.quantity == QUANTITY_COST ? " with callees included" : "");
    else if (!shown->held_back && !shown->within_error)
        line_print(out, format, "No %s differs in its %s%s.",
                   diff->options.by == BY_INLINED ? "function" : grouping_names[diff->options.by],
                   title, diff->options.method == DIFF_WEIGHTED ? ", but in proportion" : "");
    if (shown->cut)
        line_print(out, format, "These are %u of %zu rows; --top=0 shows all.", shown->rows->len,
                   shown->rows->len + shown->cut);
    if (shown->within_error)
        line_print(out, format,
                   "Rows that differ by no more than the sampling error are left out (%zu); longer "
                   "recordings tell more.",
                   shown->within_error);
    if (shown->held_back)
        line_print(out, format,
                   "Rows under %g%% of every run are held back (%zu); --min-share=0 shows them.",
                   100 * view->min_share, shown->held_back);
    if (diff->options.by == BY_ROUTINE) {
        print_unlisted(out, format, diff, shown, "new");
        print_unlisted(out, format, diff, shown, "vanished");
    }
}

void diff_print(FILE *out, const Diff *diff, const Gates *gates, const DiffView *view)
{
    Format format = view->format;
    Shown shown = diff_rows_shown(diff, view);
    if (format == AS_JSON) {
        print_json(out, diff, gates, &shown);
    } else if (format_is_rows_only(format)) {
        diff_rows_print(out, format, diff, shown.rows);
    } else {
        print_totals(out, format, diff);
        LIST_EACH (version, *diff->versions) {
            g_autofree char *label = g_strconcat("Warning, in ", version->path, NULL);
            warnings_print(out, format, label, version->profile);
        }
        print_gates(out, format, gates);
        print_gap(out, format);
        print_growth_changes(out, format, gates->diff);
        if (shown.rows->len) {
            diff_rows_print(out, format, diff, shown.rows);
            print_gap(out, format);
        }
        print_notes(out, diff, view, &shown);
    }
    g_ptr_array_unref(shown.rows);
}
