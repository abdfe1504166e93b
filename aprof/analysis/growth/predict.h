/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Cost beyond the sizes seen, with a range. It holds as long as the code keeps behaving as it did:
 * no profile shows a limit or another algorithm that sets in later. */
#ifndef APROF_ANALYSIS_GROWTH_PREDICT_H
#define APROF_ANALYSIS_GROWTH_PREDICT_H

#include "analysis/growth/sweep.h"

/* An exponential soon outruns any number, so figures stop here. */
static const double PREDICTION_CEILING = 1e300;

typedef struct {
    const char *refusal; /* why there is no prediction, or NULL */
    double cost, low, high;
    Growth growth; /* used to predict; for a whole run, that of the part that will cost most */
} Prediction;

/* The worst cost of one call with this input size. */
Prediction predict_call(const Routine *routine, double size);

/* The routine's summed cost in a run of this workload; a NULL routine stands for the whole run.
 * The sweep must have SWEEP_FEWEST_RUNS. */
Prediction predict_run(const Sweep *sweep, const Routine *routine, double workload);

#endif
