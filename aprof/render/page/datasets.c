#include "render/chart/columns.h"
#include "render/page/parts.h"
#include "render/text/findings.h"

#include <math.h>

enum {
    ROW_BUDGET = 35000, /* two sheets to a routine at some 50 bytes a row: 3.5 MB */
    FEWEST_ROWS = 14,   /* enough to see a shape */
};

/* Timelines of routines below this share of the run would only fill the page. */
static const double LEAST_TIMELINE_SHARE = 0.0005;

/* Readers look at the routines with this share of the run, so those get several times the rows. */
static const double DEAR_SHARE = 0.01;
enum { DEAR_FACTOR = 5 };

static bool has_share(const Version *version, uint64_t cost, double share)
{
    return (double)cost >= share * (double)version->profile->total_cost;
}

static size_t rows_allowed(const Version *version, const Routine *routine, size_t most)
{
    return has_share(version, routine->total.real_sum, DEAR_SHARE)
               ? MIN(DEAR_FACTOR * most, PAGE_MOST_ROWS)
               : most;
}

static size_t rows_within(const Versions *versions, size_t most)
{
    size_t rows = 0;
    LIST_EACH (version, *versions)
        LIST_EACH (routine, version->profile->routines)
            rows += MIN((*routine)->tuples.count, rows_allowed(version, *routine, most));
    return rows;
}

PageSheets page_sheets_new(const Versions *versions)
{
    size_t most = PAGE_MOST_ROWS;
    while (most > FEWEST_ROWS && rows_within(versions, most) > ROW_BUDGET)
        most = MAX(most * 9 / 10, FEWEST_ROWS);
    return (PageSheets){json_array(), most};
}

static bool same_value(Value a, Value b)
{
    return a == b || (isnan(a) && isnan(b));
}

/* Most columns hold one value, or repeat another: those go as the value, or the other's name. */
static json_t *column_json(const Sheet *sheet, size_t column)
{
    bool constant = sheet->rows.count;
    LIST_EACH (row, sheet->rows)
        constant &= same_value(row->at[column], sheet->rows.at[0].at[column]);
    if (constant)
        return json_value(sheet->rows.at[0].at[column]);
    for (size_t other = 0; other < column; other++) {
        bool repeats = true;
        LIST_EACH (row, sheet->rows)
            repeats &= same_value(row->at[column], row->at[other]);
        if (repeats)
            return json_string(sheet->columns[other]);
    }
    json_t *values = json_array();
    LIST_EACH (row, sheet->rows)
        json_array_append_new(values, json_value(row->at[column]));
    return values;
}

static json_t *curve_json(const Growth *growth)
{
    const Fit *fit = &growth->fits[0];
    Guess term = guess_of_fit(fit);
    return json_pack("{so ss si s[ooo] s[ooo] s[oo]}", "growth",
                     json_text_take(growth_text(growth)), "class", growth_names[fit->class], "rank",
                     fit->class + 1, "term", json_figure(term.power), json_figure(term.logs),
                     json_figure(term.base), "factors", json_figure(fit->constant),
                     json_figure(fit->linear), json_figure(fit->leading), "range",
                     json_rounded(growth->min_size), json_rounded(growth->max_size));
}

static size_t number_of(json_t *list, json_t *item)
{
    size_t number = 0;
    while (number < json_array_size(list) && !json_equal(json_array_get(list, number), item))
        number++;
    if (number == json_array_size(list))
        json_array_append(list, item);
    return number;
}

json_t *page_sheet(PageSheets *sheets, const Sheet *sheet)
{
    g_autoptr(json_t) names = json_array();
    json_t *columns = json_array();
    /* The columns from "fit" on follow from the curve, and the reader may change the bound. */
    for (size_t i = 0; sheet->columns[i] && !g_str_equal(sheet->columns[i], "fit"); i++) {
        json_array_append_new(names, json_string(sheet->columns[i]));
        json_array_append_new(columns, column_json(sheet, i));
    }
    return json_pack("{so so so* so so so*}", "form", json_count(number_of(sheets->forms, names)),
                     "rows", json_count(sheet->rows.count), "leftOut",
                     sheet->left_out ? json_count(sheet->left_out) : NULL, "columns", columns,
                     "verdict", json_text_take(chart_fit_text(&sheet->growth)), "fit",
                     sheet->growth.count ? curve_json(&sheet->growth) : NULL);
}

static json_t *tuples_json(PageSheets *sheets, const Version *version, const Routine *routine,
                           CostKind kind)
{
    g_auto(Sheet) sheet = sheet_of_tuples(&routine->tuples, kind, version->profile->run.metric);
    sheet_thin(&sheet, rows_allowed(version, routine, sheets->most_rows));
    return page_sheet(sheets, &sheet);
}

static json_t *workloads_json(PageSheets *sheets, const Version *version, const Routine *routine,
                              CostKind kind)
{
    if (!version->series->steps.count)
        return NULL;
    g_auto(Curve) costs = series_curve(version->series, routine, kind);
    g_auto(Sheet) sheet = sheet_of_workloads(&costs);
    return page_sheet(sheets, &sheet);
}

json_t *page_sheet_of_sweep(PageSheets *sheets, const Version *version)
{
    return workloads_json(sheets, version, NULL, COST_CUMULATIVE);
}

json_t *page_sheets_of_routine(PageSheets *sheets, const Version *version, const Routine *routine)
{
    json_t *all =
        json_pack("{so so*}", "tuples", tuples_json(sheets, version, routine, COST_CUMULATIVE),
                  "workload", workloads_json(sheets, version, routine, COST_CUMULATIVE));
    if (routine->total.sum != routine->total.self_sum)
        json_object_update_new(all, json_pack("{so so*}", "selfTuples",
                                              tuples_json(sheets, version, routine, COST_SELF),
                                              "selfWorkload",
                                              workloads_json(sheets, version, routine, COST_SELF)));
    const Edge *edge = busiest_edge_into(routine);
    if (edge && has_share(version, edge->traffic.cost, LEAST_TIMELINE_SHARE)) {
        g_auto(Chart) chart = chart_new(CHART_TIMELINE, COST_CUMULATIVE, &version->profile->run);
        chart_add(&chart, version->profile, NULL, routine, "");
        json_t *timeline = page_sheet(sheets, &chart.tracks.at[0].sheet);
        json_object_set_new(timeline, "verdict", json_text(chart.note));
        json_object_set_new(all, "timeline", timeline);
    }
    return all;
}
