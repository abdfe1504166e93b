/* A sweep's profiles: one program at several workloads. All zeros is an empty series. */
#ifndef APROF_ANALYSIS_SERIES_H
#define APROF_ANALYSIS_SERIES_H

#include "analysis/growth/growth.h"
#include "analysis/names/names.h"

enum { SERIES_FEWEST_STEPS = 4 }; /* three terms fit any three points */

typedef struct {
    uint64_t workload;
    Profile *profile; /* the processes of that workload, pooled */
} Step;

typedef struct {
    LIST(Step) steps; /* in order of workload */
} Series;

void series_free(Series *series);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Series, series_free)

/* The profile of this workload; a new one is empty. Settle them all before the calls below. */
Profile *series_step(Series *series, uint64_t workload);

/* The profile's own record of a routine that may come from another profile, or NULL. */
const Routine *routine_in(const Profile *profile, const Routine *routine);

/* A routine's summed cost in each run, against the workload; 0 where it was not called.
 * A NULL routine stands for the whole run. */
Curve series_curve(const Series *series, const Routine *routine, CostKind kind);
Growth series_growth(const Series *series, const Routine *routine, CostKind kind);

#endif
