/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A run's cost at a workload not yet seen, in a sweep of one parameter or two; and the workload at
 * which something passes a limit. */
#ifndef APROF_ANALYSIS_FORECAST_FORECAST_H
#define APROF_ANALYSIS_FORECAST_FORECAST_H

#include "analysis/growth/predict.h"

/* As predict_run(). The prediction has no `growth` where it rests on a surface: in a grid, or where
 * the cost falls. */
Prediction forecast_cost(const Sweep *sweep, const Routine *routine, Workload at);

Prediction forecast_high(const Sweep *sweep, const Routine *routine,
                         Workload at); /* its cost is the high end */

/* The same for any figure of a grid's runs, one for each. */
Prediction forecast_figure(const Sweep *sweep, const double *figures, Workload at);

typedef Prediction (*Forecast)(const Sweep *sweep, const Routine *routine, Workload at);

/* The least multiple of `direction` at which the figure is expected to pass the limit. Returns
 * false if it never does, as far as 64 bits count, or cannot be predicted. */
bool forecast_passing(Forecast forecast, const Sweep *sweep, const Routine *routine,
                      Workload direction, double limit, Workload *found);

/* How many tenfolds it lies beyond the runs; 0 among them. */
double decades_beyond_runs(const Sweep *sweep, Workload at);

#endif
