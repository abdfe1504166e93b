/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A sweep: the profiles of one program at several workloads. All zeros is an empty sweep. */
#ifndef APROF_ANALYSIS_GROWTH_SWEEP_H
#define APROF_ANALYSIS_GROWTH_SWEEP_H

#include "analysis/growth/growth.h"
#include "analysis/names/lookup.h"
#include "analysis/names/names.h"

enum { SWEEP_FEWEST_RUNS = 4 }; /* a fit has three terms, so it takes a fourth point to test it */

typedef struct {
    uint64_t workload;
    Profile *profile; /* the processes of that workload, pooled */
} SweepRun;

typedef struct {
    LIST(SweepRun) runs; /* in order of workload */
} Sweep;

void sweep_free(Sweep *sweep);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sweep, sweep_free)

/* Takes over the profile, which must be of a workload that the sweep does not have yet. */
void sweep_add(Sweep *sweep, uint64_t workload, Profile *profile);

/* The profile of this workload; a new one is empty. Normalize them all before the calls below. */
Profile *sweep_profile_at(Sweep *sweep, uint64_t workload);

/* A routine's summed cost in each run, against the workload; 0 where it was not called.
 * A NULL routine stands for the whole run. */
Curve sweep_curve(const Sweep *sweep, const Routine *routine, CostKind kind);
Growth sweep_growth(const Sweep *sweep, const Routine *routine, CostKind kind);

#endif
