/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Native time at a workload not yet seen. The instructions are predicted, since they are exact and
 * show a small square early; the native runs give their price. docs/predicting.md says how. */
#ifndef APROF_ANALYSIS_FORECAST_SECONDS_H
#define APROF_ANALYSIS_FORECAST_SECONDS_H

#include "analysis/forecast/forecast.h"

/* Why time does not follow the instructions. */
typedef enum {
    TIME_FOLLOWS,
    TIME_TOO_SHORT,  /* the runs differ by too little of it to give a price */
    TIME_OUTGROWS,   /* the price rises, as with cache misses */
    TIME_IN_KERNEL,  /* it rises with system calls, I/O or memory that outgrow the instructions */
    TIME_WAITS,      /* it rises, and most of the time is spent off the processor */
    TIME_OF_ITS_OWN, /* it is no function of them at all, as with threads */
} TimeTrend;

bool sweep_is_timed(const Sweep *sweep);

/* For a timed sweep, as forecast_cost(); the figures are seconds by the clock. */
Prediction forecast_seconds(const Sweep *sweep, const Routine *routine, Workload at);
TimeTrend time_trend(const Sweep *sweep, Workload at);

#endif
