/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Cost against two parameters, as a sum of terms such as n·m, n log n or n/p. */
#ifndef APROF_ANALYSIS_FORECAST_SURFACE_H
#define APROF_ANALYSIS_FORECAST_SURFACE_H

#include "analysis/forecast/sums.h"
#include "analysis/growth/sweep.h"

typedef struct {
    const char *reason;                    /* why there is no fit, or NULL */
    double coefficients[FACTORS][FACTORS]; /* most are 0 */
    double error;                          /* relative to the part of the cost that varies */
    Workload least, most;                  /* of the runs */
} Surface;

/* `costs` has one for each run of the sweep's grid. */
Surface surface_through(const Sweep *sweep, const double *costs);

/* That of a routine's summed cost. For NULL it is the run's: the sum of those of the routines that
 * matter, so that a small product is not lost in the total. */
Surface surface_of(const Sweep *sweep, const Routine *routine, CostKind kind);

/* The class of that cost where both parameters grow together, so that n·m is n^2. It has no fit. */
Growth surface_growth(const Sweep *sweep, const Routine *routine, CostKind kind);

/* For a sweep in one parameter: a + b/x, if the cost falls so, as a rank's does with more ranks. */
Surface surface_falling(const Sweep *sweep, const Routine *routine);

double surface_cost(const Surface *surface, Workload at);

/* Whether the term belongs in the name of the growth: it matters, no other that does outgrows it by
 * a power, and none that differs by a logarithm is larger. */
bool surface_is_led_by(const Surface *surface, Factor first, Factor second);

#endif
