/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A curve is cost against size: the points that a class of growth is fitted to. */
#ifndef APROF_ANALYSIS_GROWTH_CURVE_H
#define APROF_ANALYSIS_GROWTH_CURVE_H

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
    COST_COSTLIEST_CALL, /* only in a sweep: the worst call of a run, where the two above sum them
                          */
    COST_INPUT,          /* only in a sweep: the input sizes of a run's calls, summed */
} CostKind;

/* The worst cost of a call at each input size. */
Curve curve_of_tuples(const Tuples *tuples, CostKind kind);

#endif
