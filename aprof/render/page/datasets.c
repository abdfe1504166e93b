/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/page/datasets.h"

#include "render/chart/columns.h"
#include "render/verdicts/growth.h"

#include <math.h>

enum {
    ROW_BUDGET = 35000, /* two datasets to a routine at some 50 bytes a row: 3.5 MB */
    FEWEST_ROWS = 14,   /* enough to see a shape */
};

/* Timelines of routines below this share of the run would only fill the page. */
static const double LEAST_TIMELINE_SHARE = 0.0005;

/* Readers look at the routines with this share of the run, so those get several times the rows. */
static const double COSTLY_SHARE = 0.01;
enum { COSTLY_FACTOR = 5 };

static bool has_share(const Version *version, uint64_t cost, double share)
{
    return (double)cost >= share * (double)version->profile->total_cost;
}

static size_t rows_allowed(const Version *version, const Routine *routine, size_t most)
{
    return has_share(version, routine->total.real_sum, COSTLY_SHARE)
               ? MIN(COSTLY_FACTOR * most, PAGE_MOST_ROWS)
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

void page_datasets_plan(PageDatasets *datasets, const Versions *versions, size_t thrift)
{
    size_t most = PAGE_MOST_ROWS;
    while (most > FEWEST_ROWS && rows_within(versions, most) > ROW_BUDGET / thrift)
        most = MAX(most * 9 / 10, FEWEST_ROWS);
    datasets->most_rows = most;
}

/* A mean needs only a few digits more than the page shows, and all of them would swell it. */
static json_t *trimmed_json(Value value)
{
    enum { DIGITS = 8, DECIMALS = 3 };
    Value scale = powl(10, fmaxl(DECIMALS, DIGITS - 1 - floorl(log10l(fabsl(value)))));
    return json_value(value == floorl(value) ? value : roundl(value * scale) / scale);
}

static bool same_value(Value a, Value b)
{
    return a == b || (isnan(a) && isnan(b));
}

/* Most columns hold one value, or repeat another: those go as the value, or the other's name. */
static json_t *column_json(const Dataset *dataset, size_t column)
{
    bool constant = dataset->rows.count;
    LIST_EACH (row, dataset->rows)
        constant &= same_value(row->at[column], dataset->rows.at[0].at[column]);
    if (constant)
        return trimmed_json(dataset->rows.at[0].at[column]);
    for (size_t other = 0; other < column; other++) {
        bool repeats = true;
        LIST_EACH (row, dataset->rows)
            repeats &= same_value(row->at[column], row->at[other]);
        if (repeats)
            return json_string(dataset->columns[other]);
    }
    json_t *values = json_array();
    LIST_EACH (row, dataset->rows)
        json_array_append_new(values, trimmed_json(row->at[column]));
    return values;
}

static json_t *term_json(const Fit *fit)
{
    Guess term = guess_of_fit(fit);
    return json_pack("[oooo]", json_figure(term.power), json_figure(term.logs),
                     json_figure(term.base), json_figure(log(term.base)));
}

static json_t *curve_json(const Growth *growth)
{
    const Fit *fit = &growth->fits[0];
    return json_pack("{so ss si so s[ooo] s[oo]}", "growth", json_text_take(growth_text(growth)),
                     "class", growth_names[fit->class], "rank", fit->class + 1, "term",
                     term_json(fit), "factors", json_figure(fit->constant),
                     json_figure(fit->linear), json_figure(fit->leading), "range",
                     json_rounded(growth->min_size), json_rounded(growth->max_size));
}

size_t page_number_in(json_t *list, json_t *item)
{
    size_t number = 0;
    while (number < json_array_size(list) && !json_equal(json_array_get(list, number), item))
        number++;
    if (number == json_array_size(list))
        json_array_append(list, item);
    return number;
}

json_t *page_dataset(PageDatasets *datasets, const Dataset *dataset)
{
    g_autoptr(json_t) names = json_array();
    json_t *columns = json_array();
    /* The columns from "fit" on follow from the curve, and the reader may change the bound. */
    for (size_t i = 0; dataset->columns[i] && !g_str_equal(dataset->columns[i], "fit"); i++) {
        json_array_append_new(names, json_string(dataset->columns[i]));
        json_array_append_new(columns, column_json(dataset, i));
    }
    return json_pack("{so so so* so so so*}", "form",
                     json_count(page_number_in(datasets->forms, names)), "rows",
                     json_count(dataset->rows.count), "leftOut",
                     dataset->left_out ? json_count(dataset->left_out) : NULL, "columns", columns,
                     "verdict", json_text_take(chart_fit_text(&dataset->growth)), "fit",
                     dataset->growth.count ? curve_json(&dataset->growth) : NULL);
}

static json_t *tuples_json(PageDatasets *datasets, const Version *version, const Routine *routine,
                           CostKind kind)
{
    g_auto(Dataset) dataset =
        dataset_of_tuples(&routine->tuples, kind, version->profile->run.metric);
    dataset_thin(&dataset, rows_allowed(version, routine, datasets->most_rows));
    return page_dataset(datasets, &dataset);
}

static json_t *workloads_json(PageDatasets *datasets, const Version *version, size_t axis,
                              const Routine *routine, CostKind kind)
{
    Sweep line = sweep_line(version->sweep, axis);
    g_auto(Curve) costs = sweep_curve(&line, routine, kind);
    sweep_view_free(&line);
    if (!costs.count)
        return NULL;
    g_auto(Dataset) dataset = dataset_of_workloads(&costs);
    return page_dataset(datasets, &dataset);
}

json_t *page_dataset_of_sweep(PageDatasets *datasets, const Version *version, size_t axis)
{
    return workloads_json(datasets, version, axis, NULL, COST_CUMULATIVE);
}

json_t *page_datasets_of_routine(PageDatasets *datasets, const Version *version,
                                 const Routine *routine)
{
    static const char *const names[][3] = {
        [COST_CUMULATIVE] = {"tuples", "workload", "otherWorkload"},
        [COST_SELF] = {"selfTuples", "selfWorkload", "selfOtherWorkload"}};
    CostKind last = routine->total.sum != routine->total.self_sum ? COST_SELF : COST_CUMULATIVE;
    json_t *all = json_object();
    for (CostKind kind = COST_CUMULATIVE; kind <= last; kind++)
        json_object_update_new(
            all,
            json_pack("{so so* so*}", names[kind][0], tuples_json(datasets, version, routine, kind),
                      names[kind][1], workloads_json(datasets, version, 0, routine, kind),
                      names[kind][2], workloads_json(datasets, version, 1, routine, kind)));
    const Edge *edge = costliest_timeline_into(routine);
    if (edge && has_share(version, edge->totals.cost, LEAST_TIMELINE_SHARE)) {
        g_auto(Chart) chart = chart_new(CHART_TIMELINE, COST_CUMULATIVE, &version->profile->run);
        chart_add(&chart, version->profile, NULL, routine, "");
        json_t *timeline = page_dataset(datasets, &chart.tracks.at[0].dataset);
        json_object_set_new(timeline, "verdict", json_text(chart.note));
        json_object_set_new(all, "timeline", timeline);
    }
    return all;
}

static json_t *series_json(const ChartSeries *series)
{
    return series->column ? json_pack("[ss]", series->column, series->label) : NULL;
}

json_t *page_chart_kinds(void)
{
    json_t *kinds = json_object();
    for (const ChartKindInfo *kind = chart_kinds; kind < chart_kinds + CHART_KINDS; kind++) {
        json_t *series = json_array();
        for (size_t i = 0; i < MOST_CHART_SERIES && kind->series[i].column; i++)
            json_array_append_new(series, series_json(&kind->series[i]));
        json_object_set_new(
            kinds, kind->name,
            json_pack("{ss ss ss ss ss* ss sb sb so so* so*}", "dataset", kind->dataset, "title",
                      kind->title, "caption", kind->caption, "up", kind->up, "across", kind->across,
                      "style", kind->style, "hasSelf", kind->has_self, "showsVerdict",
                      kind->shows_verdict, "series", series, "ifUnknown",
                      series_json(&kind->if_unknown), "ifEqual", series_json(&kind->if_equal)));
    }
    return kinds;
}

json_t *page_bounds(void)
{
    json_t *bounds = json_array();
    for (GrowthClass class = 0; class < GROWTH_EXPONENTIAL; class ++) /* that one needs a base */
        json_array_append_new(bounds, json_pack("{ss so}", "name", growth_names[class], "term",
                                                term_json(&(Fit){.class = class})));
    return bounds;
}
