/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The kinds of chart. The commands, their help and the page all take them from this table. Each
 * kind also has a script of its name in gnuplot/, which stands alone so that users can copy and
 * edit it. */
#ifndef APROF_RENDER_CHART_KINDS_H
#define APROF_RENDER_CHART_KINDS_H

#include <stdbool.h>

typedef enum {
    CHART_COST,
    CHART_RANGE,
    CHART_TOTAL,
    CHART_AMORTIZED,
    CHART_RATIO,
    CHART_VARIANCE,
    CHART_FREQUENCY,
    CHART_ORIGIN,
    CHART_WORKLOAD, /* this one and those below are not drawn from tuples */
    CHART_TIMELINE,
    CHART_LOOPS,
    CHART_KINDS,
} ChartKind;

/* A column of a dataset, and its name in the legend. */
typedef struct {
    const char *column, *label;
} ChartSeries;

enum { MOST_CHART_SERIES = 3 };

typedef struct {
    const char *name;    /* as in --kind */
    const char *help;    /* one line, for aprof plot --help */
    const char *dataset; /* what it draws: "tuples", "workload", "timeline" or "loops" */

    /* The rest is for the page. In an axis's label, {cost} stands for "cost" or "self cost", and
     * {unit} for what that counts. */
    const char *title, *caption;
    const char *up, *across; /* `across` is NULL for the input size */
    const char *style;       /* "marks", "marks and fit", "ratios" or "bars" */
    bool has_self;           /* the reader may choose between cumulative and self cost */
    bool shows_verdict;      /* the caption also gives the dataset's fit, or its note */
    ChartSeries series[MOST_CHART_SERIES];
    ChartSeries if_unknown; /* optional: shown instead if no series has a value */
    ChartSeries if_equal;   /* optional: shown instead if all the series have the same values */
} ChartKindInfo;

extern const ChartKindInfo chart_kinds[CHART_KINDS];

#endif
