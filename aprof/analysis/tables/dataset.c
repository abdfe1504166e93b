/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/tables/dataset.h"

#include <math.h>

enum { MOST_INTERVALS = 24 }; /* of a loop: enough bars to show a shape */

static const char *const tuple_columns[] = {
    "size",      "calls",  "min",    "mean",   "max", "total", "total_once", "stddev",
    "amortized", "memory", "kernel", "thread", "fit", "ratio", NULL,
};

Guess guess_of_fit(const Fit *fit)
{
    static const double powers[GROWTH_CLASSES] = {[GROWTH_LINEAR] = 1,
                                                  [GROWTH_N_LOG_N] = 1,
                                                  [GROWTH_N_1_5] = 1.5,
                                                  [GROWTH_QUADRATIC] = 2,
                                                  [GROWTH_CUBIC] = 3};
    return (Guess){.power = powers[fit->class],
                   .logs = fit->class == GROWTH_LOG || fit->class == GROWTH_N_LOG_N,
                   .base = fit->class == GROWTH_EXPONENTIAL ? fit->base : 1};
}

/* The number in group `number`: 1 if only the group before it matched, and 0 if neither did. */
static double exponent_in(const GMatchInfo *match, int number)
{
    g_autofree char *factor = g_match_info_fetch(match, number - 1);
    g_autofree char *exponent = g_match_info_fetch(match, number);
    return exponent && *exponent ? g_ascii_strtod(exponent, NULL) : factor && *factor;
}

bool guess_parse(const char *text, Guess *guess)
{
    Fit fit = {.base = 2};
    if (growth_parse(text, &fit.class)) {
        *guess = guess_of_fit(&fit);
        return true;
    }
    g_autoptr(GRegex) product = g_regex_new("^ *(n(?:\\^(\\d\\d?(?:\\.\\d+)?))?)?[ *]*"
                                            "(log(?:\\^(\\d))? *(?:n|\\(n\\)))? *$",
                                            G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(product, text, 0, &match))
        return false;
    *guess = (Guess){.power = exponent_in(match, 2), .logs = exponent_in(match, 4), .base = 1};
    return guess->power > 0 || guess->logs > 0;
}

/* Measured from the least cost, so that large squares do not cancel. The original's sums of squares
 * can have wrapped; then they contradict the other figures, and the spread is not known. */
static Value deviation(uint64_t calls, uint64_t min, uint64_t max, Wide sum, Wide squares)
{
    if (min == max)
        return 0;
    Value mean = (Value)(sum - (Wide)calls * min) / calls;
    Value mean_square = (Value)(squares - 2 * sum * min + (Wide)calls * min * min) / calls;
    Value variance = mean_square - mean * mean, width = max - min;
    return variance >= 0 && variance <= width * width ? sqrtl(variance) : NAN;
}

static Row row_of_costs(const Tuple *tuple, CostKind kind)
{
    bool self = kind == COST_SELF;
    uint64_t min = self ? tuple->self_min : tuple->min, max = self ? tuple->self_max : tuple->max;
    Wide sum = self ? tuple->self_sum : tuple->sum;
    return (Row){{
        [AT_SIZE] = tuple->size,
        [AT_CALLS] = tuple->calls,
        [AT_MIN] = min,
        [AT_MEAN] = (Value)sum / tuple->calls,
        [AT_MAX] = max,
        [AT_TOTAL] = (Value)sum,
        [AT_TOTAL_ONCE] = self ? tuple->self_sum : tuple->real_sum,
        [AT_STDDEV] =
            deviation(tuple->calls, min, max, sum, self ? tuple->self_squares : tuple->squares),
        [AT_RATIO] = NAN,
    }};
}

/* An input size includes the callees' reads, so the rest is known only for cumulative origins. */
static void add_origins(Row *row, const Tuple *tuple, CostKind kind, InputMetric metric)
{
    Origins input = kind == COST_SELF ? tuple->self_input : tuple->input;
    Value kernel = metric == METRIC_DRMS ? (Value)input.kernel / tuple->calls : NAN;
    Value thread = metric == METRIC_DRMS ? (Value)input.thread / tuple->calls : NAN;
    Value rest = tuple->size - kernel - thread;
    row->at[AT_KERNEL] = kernel;
    row->at[AT_THREAD] = thread;
    row->at[AT_MEMORY] = kind == COST_SELF ? NAN : rest < 0 ? 0 : rest;
}

/* A fit says nothing about sizes that it does not rest on. */
static Value fitted(const Growth *growth, double size)
{
    return growth->count && size >= growth->min_size && size <= growth->max_size
               ? fit_cost(&growth->fits[0], size)
               : NAN;
}

Dataset dataset_of_tuples(const Tuples *tuples, CostKind kind, InputMetric metric)
{
    Dataset dataset = {.columns = tuple_columns, .growth = growth_of_tuples(tuples, kind)};
    Value cost_so_far = 0, calls_so_far = 0;
    LIST_EACH (tuple, *tuples) {
        Row row = row_of_costs(tuple, kind);
        add_origins(&row, tuple, kind, metric);
        cost_so_far += row.at[AT_TOTAL];
        calls_so_far += row.at[AT_CALLS];
        row.at[AT_AMORTIZED] = cost_so_far / calls_so_far;
        row.at[AT_FIT] = fitted(&dataset.growth, (double)tuple->size);
        LIST_PUSH(dataset.rows, row);
    }
    return dataset;
}

void dataset_divide(Dataset *dataset, const Guess *guess)
{
    LIST_EACH (row, dataset->rows) {
        Value n = row->at[AT_SIZE];
        Value bound = powl(n, guess->power) * powl(log2l(n), guess->logs) * powl(guess->base, n);
        row->at[AT_RATIO] = bound > 0 && isfinite((double)bound) ? row->at[AT_MAX] / bound : NAN;
    }
}

Dataset dataset_of_workloads(const Curve *costs)
{
    static const char *const columns[] = {"workload", "cost", "fit", NULL};
    Dataset dataset = {.columns = columns, .growth = growth_of_curve(costs, FROM_SWEEP)};
    LIST_EACH (point, *costs)
        LIST_PUSH(dataset.rows,
                  (Row){{point->size, point->cost, fitted(&dataset.growth, point->size)}});
    return dataset;
}

Dataset dataset_of_timeline(const Timeline *timeline)
{
    static const char *const columns[] = {"from", "to", "cost", "size", NULL};
    Dataset dataset = {.columns = columns};
    for (size_t i = 0; i < timeline_length(timeline); i++) {
        const Slice *slice = &timeline->slices[i];
        uint64_t from = i * timeline->stride;
        Value calls = timeline_slice_calls(timeline, i);
        LIST_PUSH(dataset.rows,
                  (Row){{from, from + calls, slice->cost / calls, slice->size_sum / calls}});
    }
    return dataset;
}

Dataset dataset_of_loops(const Loop *outer, const Loop *inner)
{
    static const char *const columns[] = {"from", "to", "rounds", NULL};
    Dataset dataset = {.columns = columns};
    size_t moments = MIN(outer->moments, inner->moments);
    Value from = 0, inner_before = 0, all = moments ? outer->rounds[moments - 1] : 0;
    for (size_t i = 0; i < moments; i++) {
        /* A moment falls in the middle of a round, which would distort an interval of a few. */
        Value to = outer->rounds[i], least = all / MOST_INTERVALS;
        if (to <= from || (i + 1 < moments && (to - from < least || all - to < least)))
            continue;
        LIST_PUSH(dataset.rows, (Row){{from, to, (inner->rounds[i] - inner_before) / (to - from)}});
        from = to;
        inner_before = inner->rounds[i];
    }
    return dataset;
}

/* Where a row lies, from 0 to 1: midway between its places on a linear and on a log axis. So rows
 * that share an interval are close together on both, and a lone row is never lost. */
static Value position_of(const Row *row, const Row *first, const Row *last)
{
    Value size = row->at[AT_SIZE] + 1, low = first->at[AT_SIZE] + 1, high = last->at[AT_SIZE] + 1;
    return ((size - low) / (high - low) + logl(size / low) / logl(high / low)) / 2;
}

void dataset_thin(Dataset *dataset, size_t most)
{
    static const size_t columns[] = {AT_MAX, AT_CALLS, AT_TOTAL};
    size_t count = dataset->rows.count, kept = 1;
    if (count <= most)
        return;
    Row *rows = dataset->rows.at;
    const Row *last = &rows[count - 1];
    size_t intervals = (most - 2) / COUNT_OF(columns);
    for (size_t start = 1, end = 1; start < count - 1; start = end) {
        Value limit = (floorl(position_of(&rows[start], rows, last) * intervals) + 1) / intervals;
        size_t peaks[] = {start, start, start};
        for (end++; end < count - 1 && position_of(&rows[end], rows, last) < limit; end++)
            for (size_t k = 0; k < COUNT_OF(columns); k++)
                if (rows[end].at[columns[k]] >= rows[peaks[k]].at[columns[k]])
                    peaks[k] = end;
        for (size_t i = start; i < end; i++)
            if (i == peaks[0] || i == peaks[1] || i == peaks[2])
                rows[kept++] = rows[i];
    }
    rows[kept++] = *last;
    dataset->left_out += count - kept;
    dataset->rows.count = kept;
}

void dataset_free(Dataset *dataset)
{
    LIST_FREE(dataset->rows);
}

const Edge *costliest_timeline_into(const Routine *routine)
{
    const Edge *costliest = NULL;
    LIST_EACH (edge, routine->callers)
        if ((*edge)->timeline && (!costliest || (*edge)->totals.cost > costliest->totals.cost))
            costliest = *edge;
    return costliest;
}
