/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The one estimator of findings. It takes the marginal cost, which is what one more item costs, at
 * several numbers of items, and tells how steeply that rises. A fixed cost has no part in it. */
#ifndef APROF_ANALYSIS_FINDINGS_ESTIMATE_H
#define APROF_ANALYSIS_FINDINGS_ESTIMATE_H

#include "analysis/growth/curve.h"

typedef struct {
    double steepness;  /* see thresholds.h; 0 if the marginal cost does not rise */
    GrowthClass class; /* of the total cost; GROWTH_LINEAR for anything up to n log n */
} Estimate;

/* A point's size is the number of items, or anything in proportion to it. `count` is from 2 to
 * BINS. */
Estimate estimate_of(const Point *marginal, size_t count);

/* The power of n that the class is; for an exponential, that from which it counts as one. */
double power_of_class(GrowthClass class);

#endif
