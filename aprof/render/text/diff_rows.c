/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/text/diff_rows.h"

#include "render/text/gates.h"
#include "render/verdicts/growth.h"

#include <math.h>
#include <string.h>

/* A table that is cut keeps up to one row in this many for the greatest gains, which sort last. */
enum { ROWS_PER_GAIN = 3 };

static bool is_trend(const Diff *diff)
{
    return diff->versions->count > 2;
}

/* Under DIFF_WEIGHTED, neither a fixed cost nor a proportional one is news. */
static bool differs(const Diff *diff, const DiffRow *row)
{
    for (size_t i = 1; is_trend(diff) && i < diff->versions->count; i++)
        if (row->samples[i].amount != row->old->amount)
            return true;
    return row->new->amount != row->old->amount &&diff_excess(diff, row) != 0;
}

Shown diff_rows_shown(const Diff *diff, const DiffView *view)
{
    Shown shown = {.rows = g_ptr_array_new()};
    size_t gains = 0;
    for (size_t i = 0; i < diff->rows->len; i++) {
        DiffRow *row = diff->rows->pdata[i];
        bool named = diff->options.chosen && diff->options.by == BY_ROUTINE;
        if (!named && diff_is_within_error(diff, row)) {
            shown.within_error++;
        } else if (diff_share(diff, row) < view->min_share) {
            shown.held_back += differs(diff, row);
        } else if (named || differs(diff, row) || !format_is_for_people(view->format)) {
            g_ptr_array_add(shown.rows, row);
            gains += diff_excess(diff, row) < 0;
        }
    }
    if (view->top && shown.rows->len > view->top) {
        size_t others = shown.rows->len - gains;
        size_t from_the_top = MIN(others, view->top - MIN(gains, view->top / ROWS_PER_GAIN));
        shown.cut = shown.rows->len - view->top;
        g_ptr_array_remove_range(shown.rows, from_the_top, shown.cut);
    }
    return shown;
}

const char *diff_row_status(const DiffRow *row)
{
    if (!row->new->routine)
        return "vanished";
    return row->old->routine ? NULL : "new";
}

static json_t *value_json(const Diff *diff, long double value)
{
    bool whole = diff->options.method != DIFF_RATIO && fabsl(value) < (long double)INT64_MAX &&
                 value == roundl(value);
    return whole ? json_integer(llroundl(value)) : json_figure((double)value);
}

static const Sample *latest_sample(const DiffRow *row)
{
    const Sample *sample = row->new;
    while (!sample->routine)
        sample--;
    return sample;
}

static json_t *sample_json(const Sample *sample)
{
    return sample->routine ? json_count(sample->amount) : json_null();
}

json_t *diff_row_json(const Diff *diff, const DiffRow *row)
{
    json_t *json =
        json_pack("{so* so so so so}", "name", row->name ? json_text(row->name) : NULL, "old",
                  json_count(row->old->amount), "new", json_count(row->new->amount), "value",
                  value_json(diff, row->value), "change", json_figure(diff_excess(diff, row)));
    json_t *amounts = json_array();
    for (const Sample *sample = row->old; sample <= row->new; sample++)
        json_array_append_new(amounts, row == diff->total ? json_count(sample->amount)
                                                          : sample_json(sample));
    json_object_set_new(json, "values", amounts);
    if (diff->new->profile->run.samples)
        json_object_update_new(json,
                               json_pack("{so sb}", "error", json_rounded(diff_error(diff, row)),
                                         "within_error", diff_is_within_error(diff, row)));
    if (row == diff->total)
        return json;

    const Sample *latest = latest_sample(row);
    json_object_update_new(json, json_pack("{so so so}", "status", json_text(diff_row_status(row)),
                                           "location", json_text_take(text_place(latest->place)),
                                           "object", json_text(latest->routine->object)));
    if (diff->options.by != BY_ROUTINE)
        json_object_set_new(json, "routine", json_text(latest->routine->name));
    else
        json_object_update_new(
            json, json_pack("{so so so ss}", "old_growth", growth_json(&row->old_growth),
                            "new_growth", growth_json(&row->new_growth), "growth_change",
                            json_text(growth_change_names[row->growth_change]), "growth_against",
                            row->against_workload ? "workload" : "input"));
    return json;
}

/* A version's file name without its ending, unless another version has the same. */
static char *version_title(const Diff *diff, const Version *version)
{
    g_autofree char *name = g_path_get_basename(version->path);
    LIST_EACH (other, *diff->versions) {
        g_autofree char *other_name = g_path_get_basename(other->path);
        if (other != version && g_str_equal(name, other_name))
            return g_strdup(version->path);
    }
    return g_strndup(name,
                     strlen(name) - (g_str_has_suffix(name, ".aprof") ? strlen(".aprof") : 0));
}

static json_t *change_for_people(const Diff *diff, const DiffRow *row)
{
    const char *status = diff_is_within_error(diff, row) ? "within error" : diff_row_status(row);
    return status ? json_text(status) : json_text_take(excess_text(diff_excess(diff, row)));
}

/* `versions` holds the columns of a trend, and is empty for a pair. */
static json_t *cells_of(Format format, const Diff *diff, const DiffRow *row, const GArray *versions)
{
    json_t *cells = diff_row_json(diff, row);
    for (size_t i = 0; i < versions->len; i++)
        json_object_set_new(cells, g_array_index(versions, Column, i).key,
                            sample_json(&row->samples[i]));
    if (format_is_rows_only(format))
        return cells;
    json_object_set_new(cells, "change", change_for_people(diff, row));
    if (json_is_null(json_object_get(cells, "location")))
        json_object_set(cells, "location", json_object_get(cells, "object"));
    return cells;
}

static void add_columns(GArray *columns, const Column *more)
{
    for (; more->key; more++)
        g_array_append_vals(columns, more, 1);
}

static void add_name_columns(GArray *columns, Grouping by)
{
    static const Column by_grouping[][7] = {
        [BY_ROUTINE] = {{"location", "Where", SHOW_TEXT},
                        {"name", "Routine", SHOW_NAME},
                        {"object", NULL, SHOW_TEXT},
                        {"old_growth", NULL, SHOW_TEXT},
                        {"new_growth", NULL, SHOW_TEXT},
                        {"growth_change", NULL, SHOW_TEXT}},
        [BY_FILE] = {{"name", "File", SHOW_TEXT}},
        [BY_LINE] = {{"name", NULL, SHOW_TEXT},
                     {"location", "Line", SHOW_TEXT},
                     {"routine", "Mostly in", SHOW_NAME}},
        [BY_INLINED] = {{"location", "Costliest line", SHOW_TEXT},
                        {"name", "Function", SHOW_NAME},
                        {"routine", NULL, SHOW_NAME}},
    };
    add_columns(columns, by_grouping[by]);
}

void diff_rows_print(FILE *out, Format format, const Diff *diff, const GPtrArray *rows)
{
    static const Column pair[] = {{"old", "Old", SHOW_COUNT}, {"new", "New", SHOW_COUNT}, {0}};
    static const Column by_method[] = {[DIFF_DELTA] = {"value", "Difference", SHOW_CHANGE},
                                       [DIFF_RATIO] = {"value", "Ratio", SHOW_NUMBER},
                                       [DIFF_WEIGHTED] = {"value", "Excess", SHOW_CHANGE}};
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) columns = g_array_new(TRUE, TRUE, sizeof(Column));
    for (size_t i = 0; is_trend(diff) && i < diff->versions->count; i++) {
        g_autofree char *bytes = version_title(diff, &diff->versions->at[i]);
        char *title = g_utf8_make_valid(bytes, -1);
        char *key = g_strdup_printf("%zu:%s", i + 1, title);
        g_ptr_array_add(texts, title);
        g_ptr_array_add(texts, key);
        g_array_append_vals(columns, (&(Column){key, title, SHOW_COUNT}), 1);
    }
    g_autoptr(json_t) table = json_array();
    for (size_t i = 0; i < rows->len; i++)
        json_array_append_new(table, cells_of(format, diff, rows->pdata[i], columns));

    if (!is_trend(diff))
        add_columns(columns, pair);
    add_columns(columns, (Column[]){by_method[diff->options.method],
                                    {"change", "Change", SHOW_NUMBER},
                                    {"status", NULL, SHOW_TEXT},
                                    {0}});
    add_name_columns(columns, diff->options.by);
    table_print(out, format, &g_array_index(columns, Column, 0), table);
}
