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

typedef LIST(SweepRun) SweepRuns;

/* It has `runs` or a `grid`, and never both. */
typedef struct {
    SweepRuns runs; /* in order of workload */
    SweepRuns grid; /* the runs of two parameters, in their order; these have no workload */
    size_t axis;    /* which parameter the workload is, if the runs have any */
} Sweep;

static inline SweepRuns *sweep_all(const Sweep *sweep)
{
    return (SweepRuns *)(sweep->grid.count ? &sweep->grid : &sweep->runs);
}

#define SWEEP_EACH(run, sweep) LIST_EACH (run, *sweep_all(sweep))

/* The size of a run's input: its workload, or the values of both parameters. */
typedef struct {
    double values[MOST_PARAMETERS];
} Workload;

Workload workload_of(const SweepRun *run);

void sweep_free(Sweep *sweep);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sweep, sweep_free)

/* A view shares the profiles of another sweep. */
void sweep_view_free(Sweep *view);

/* As a view, the runs in which only this parameter of a grid changes, with the other at the
 * greatest value that has the most. Without a grid, the first line is all the runs. */
Sweep sweep_line(const Sweep *sweep, size_t axis);

/* Takes over the profile, which must be of a workload that the sweep does not have yet. One with
 * two parameters joins the grid. */
void sweep_add(Sweep *sweep, uint64_t workload, Profile *profile);

/* The profile of this run's workload or parameters, or NULL. */
Profile *sweep_profile_like(const Sweep *sweep, const Run *run);

/* The same; a new one is empty. Normalize them all before the calls below. */
Profile *sweep_profile_for(Sweep *sweep, const Run *run);

/* What one sample stands for, which is also a cost's variance over that cost; 0 if it is exact. */
static inline double profile_sample_cost(const Profile *profile)
{
    return profile->run.samples ? (double)profile->total_cost / (double)profile->run.samples : 0;
}

/* Chance moves a sampled cost by this many standard deviations once in 400 times. */
enum { SAMPLING_DEVIATIONS = 3 };

/* A routine's summed cost in one run, or for NULL the run's. */
double cost_in_run(const Profile *profile, const Routine *routine, CostKind kind);

/* A routine's summed cost in each run, against the workload; 0 where it was not called.
 * A NULL routine stands for the whole run. */
Curve sweep_curve(const Sweep *sweep, const Routine *routine, CostKind kind);
Growth sweep_growth(const Sweep *sweep, const Routine *routine, CostKind kind);

#endif
