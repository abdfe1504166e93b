/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A dataset is the numbers behind a chart: rows in order of their first column. gnuplot, the page
 * and aprof points all show datasets, so they cannot disagree. docs/charts.md explains each column.
 */
#ifndef APROF_ANALYSIS_TABLES_DATASET_H
#define APROF_ANALYSIS_TABLES_DATASET_H

#include "analysis/growth/growth.h"

typedef long double Value; /* holds any 64-bit count exactly; NAN where it is not known */

/* The columns of a dataset of tuples. */
enum {
    AT_SIZE,
    AT_CALLS,
    AT_MIN,
    AT_MEAN,
    AT_MAX,
    AT_TOTAL,
    AT_TOTAL_ONCE,
    AT_STDDEV,
    AT_AMORTIZED,
    AT_MEMORY,
    AT_KERNEL,
    AT_THREAD,
    AT_FIT,
    AT_RATIO,
    DATASET_MOST_COLUMNS,
};

typedef struct {
    Value at[DATASET_MOST_COLUMNS];
} Row;

typedef struct {
    const char *const *columns; /* their names, ended by NULL */
    LIST(Row) rows;
    size_t left_out; /* rows that dataset_thin() removed */
    Growth growth; /* of the worst cost, or the cost of a run; all zeros where nothing is fitted */
} Dataset;

/* What a ratio chart divides by, as in --bound: n^power * (log n)^logs * base^n. */
typedef struct {
    double power, logs, base;
} Guess;

/* Reads a class of growth, or a product such as "n^2.5" or "n^2 log^2 n". */
bool guess_parse(const char *text, Guess *guess);
Guess guess_of_fit(const Fit *fit);

/* A row for each input size. Its ratios are unknown until dataset_divide() gives them. */
Dataset dataset_of_tuples(const Tuples *tuples, CostKind kind, InputMetric metric);
void dataset_divide(Dataset *dataset, const Guess *guess);

/* A row for each run of a sweep. */
Dataset dataset_of_workloads(const Curve *costs);

/* A row for each slice of calls, or of the outer loop's rounds, in the order of the run. */
Dataset dataset_of_timeline(const Timeline *timeline);
Dataset dataset_of_loops(const Loop *outer, const Loop *inner);

/* Leaves at most `most` rows (5 or more) of a dataset of tuples, all unchanged: the first, the
 * last, and from each interval between them the costliest call, the most calls and the greatest
 * total. */
void dataset_thin(Dataset *dataset, size_t most);

void dataset_free(Dataset *dataset);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Dataset, dataset_free)

/* The costliest edge into the routine that has a timeline, or NULL. */
const Edge *costliest_timeline_into(const Routine *routine);

#endif
