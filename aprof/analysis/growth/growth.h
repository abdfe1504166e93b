/* The verdict on a curve: one class of growth, two that the data cannot tell apart, or none and
 * why. It takes time linear in the number of points. docs/verdicts.md gives the method. */
#ifndef APROF_ANALYSIS_GROWTH_GROWTH_H
#define APROF_ANALYSIS_GROWTH_GROWTH_H

#include "analysis/growth/fit.h"
#include "profile/profile.h"

#include <glib.h>

typedef LIST(Point) Curve; /* in order of size, with no size twice */

static inline void curve_free(Curve *curve)
{
    LIST_FREE(*curve);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Curve, curve_free)

typedef enum {
    COST_CUMULATIVE,
    COST_SELF,
    COST_COSTLIEST_CALL, /* in a sweep, where the two above sum a run's calls */
    COST_INPUT,          /* in a sweep: the input sizes of a run's calls, summed */
} CostKind;

/* Calls differ in more than their size, so they must show more than a sweep's whole runs. */
typedef enum { EVIDENCE_CALLS, EVIDENCE_SWEEP } Evidence;

/* Until a call spends this much on each cell, a steep term has not taken over. */
static const double LEAST_STEEP_COST_PER_CELL = 20;
/* A fit with more error than this can be chance, unless it rests on so many points. */
static const double LOOSE_CURVE_ERROR = 0.05;
enum { MANY_CURVE_POINTS = 12 };

typedef struct {
    size_t count;       /* of classes: 0, 1 or 2 */
    Fit fits[2];        /* the likelier first */
    const char *reason; /* why there is none, as in "too few input sizes"; else NULL */
    size_t points;      /* how many the fits rest on, and their range */
    double min_size, max_size;
} Growth;

Growth growth_of_curve(const Curve *curve, Evidence evidence);

/* The worst cost at each input size, and its growth. A routine's growth is that of its `tuples`
 * with COST_CUMULATIVE. */
Curve curve_of_tuples(const Tuples *tuples, CostKind kind);
Growth growth_of_tuples(const Tuples *tuples, CostKind kind);

/* The milder and the worse of its classes; it must have one. */
GrowthClass growth_at_least(const Growth *growth);
GrowthClass growth_at_most(const Growth *growth);

#endif
