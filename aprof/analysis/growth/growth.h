/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The verdict on a curve: one class of growth, two that the data cannot tell apart, or none and
 * why. It takes time linear in the number of points. docs/findings.md gives the method. */
#ifndef APROF_ANALYSIS_GROWTH_GROWTH_H
#define APROF_ANALYSIS_GROWTH_GROWTH_H

#include "analysis/growth/envelope.h"

/* What the points are. Calls of one size can differ in many other ways, so it takes more of them to
 * show a class than it takes runs of a sweep. */
typedef enum { FROM_CALLS, FROM_SWEEP } PointSource;

/* A call that spends less than this on each cell of its input is not yet ruled by a steep term. */
static const double LEAST_STEEP_COST_PER_CELL = 20;
/* A fit with more error than this can be chance, unless it rests on MANY_CURVE_POINTS. */
static const double LOOSE_CURVE_ERROR = 0.05;
enum { MANY_CURVE_POINTS = 12 };

typedef struct {
    size_t count;       /* of classes: 0, 1 or 2 */
    Fit fits[2];        /* the likelier first */
    const char *reason; /* why there is none, as in "too few input sizes"; else NULL */
    size_t points;      /* how many the fits rest on, and their range */
    double min_size, max_size;
} Growth;

Growth growth_of_curve(const Curve *curve, PointSource source);

/* The same for a curve's envelope. Points that are set aside as strays are removed from `seen`. */
Growth growth_of_envelope(Envelope *seen, PointSource source);

/* Why no class at all can be fitted to the points, or NULL. A verdict takes more than that. */
const char *growth_misfit(const Curve *curve, PointSource source);

/* The verdict on curve_of_tuples(). A routine's is that on its `tuples` with COST_CUMULATIVE. */
Growth growth_of_tuples(const Tuples *tuples, CostKind kind);

/* The milder and the worse of its classes; it must have one. */
GrowthClass growth_at_least(const Growth *growth);
GrowthClass growth_at_most(const Growth *growth);

#endif
