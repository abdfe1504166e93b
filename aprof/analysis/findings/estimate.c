/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/findings/estimate.h"

#include "analysis/findings/thresholds.h"

#include <gsl/gsl_statistics.h>
#include <math.h>

/* The median of the slopes between all pairs of points, which no single point can move far. It is
 * that of size against cost, since in bins it is the sizes that scatter. */
Estimate estimate_of(const Point *marginal, size_t count)
{
    REQUIRE(count <= BINS);
    double slopes[BINS * BINS / 2];
    size_t pairs = 0;
    for (const Point *a = marginal; a < marginal + count; a++)
        for (const Point *b = marginal; b < a; b++)
            slopes[pairs++] = b->cost > 0 && a->cost > b->cost
                                  ? log(a->size / b->size) / log(a->cost / b->cost)
                                  : INFINITY;
    double steepness = 1 / fmax(gsl_stats_median(slopes, 1, pairs), DBL_MIN);
    return (Estimate){steepness, steepness >= EXPONENTIAL ? GROWTH_EXPONENTIAL
                                 : steepness >= CUBIC     ? GROWTH_CUBIC
                                 : steepness >= STEEP     ? GROWTH_QUADRATIC
                                 : steepness >= MILD      ? GROWTH_N_1_5
                                                          : GROWTH_LINEAR};
}

double power_of_class(GrowthClass class)
{
    static const double powers[GROWTH_CLASSES] = {
        [GROWTH_N_1_5] = 1.5, [GROWTH_QUADRATIC] = 2, [GROWTH_CUBIC] = 3};
    return class == GROWTH_EXPONENTIAL ? 1 + EXPONENTIAL : powers[class];
}
