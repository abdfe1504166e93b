/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether something per item, such as the input of a call, keeps growing with the number of items.
 * If it does, their sum grows faster than they do. */
#ifndef APROF_ANALYSIS_FINDINGS_TREND_H
#define APROF_ANALYSIS_FINDINGS_TREND_H

#include "analysis/growth/fit.h"

enum { TREND_MOST_STRETCHES = 17 };

/* Consecutive items, and their sum. */
typedef struct {
    double items, sum;
} Stretch;

typedef struct {
    GrowthClass class; /* of the sum against the items; GROWTH_CONSTANT if there is no trend */
    bool falls;        /* the same ramp backwards, as when a queue is drained */
    double items;      /* along the ramp */
    double low, high;  /* per item, at its two ends */
} Trend;

Trend trend_of(const Stretch *stretches, size_t count);

/* Asks less of the shape: any gradual climb from near nothing, perhaps with a descent after it, as
 * the depth of nested input has. It may bend, but not stay at its peak. */
Trend trend_of_hill(const Stretch *stretches, size_t count);

/* Whether the levels go up and down no more than once for each of `runs` runs of their loop. A loop
 * that starts over again and again within one run is cycling through a table of a fixed size. */
bool trend_fits_runs(const Stretch *stretches, size_t count, double runs);

/* The part of the sum that lies above the lowest stretch's level, from 0 to 1. */
double trend_excess(const Stretch *stretches, size_t count);

#endif
