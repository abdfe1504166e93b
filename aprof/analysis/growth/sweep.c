/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/growth/sweep.h"

void sweep_free(Sweep *sweep)
{
    LIST_EACH (run, sweep->runs)
        profile_free(run->profile);
    LIST_FREE(sweep->runs);
    g_free(sweep);
}

static int by_workload(const void *a, const void *b)
{
    return compare_numbers(((const SweepRun *)a)->workload, ((const SweepRun *)b)->workload);
}

void sweep_add(Sweep *sweep, uint64_t workload, Profile *profile)
{
    LIST_PUSH(sweep->runs, (SweepRun){workload, profile});
    LIST_SORT(sweep->runs, by_workload);
}

Profile *sweep_profile_at(Sweep *sweep, uint64_t workload)
{
    LIST_EACH (run, sweep->runs)
        if (run->workload == workload)
            return run->profile;
    Profile *profile = profile_new();
    sweep_add(sweep, workload, profile);
    return profile;
}

static double cost_of(const Routine *routine, CostKind kind)
{
    const Tuple *total = &routine->total;
    if (kind != COST_INPUT)
        return (double)(kind == COST_SELF             ? total->self_sum
                        : kind == COST_COSTLIEST_CALL ? total->max
                                                      : total->real_sum);
    double cells = 0;
    LIST_EACH (tuple, routine->tuples)
        cells += (double)tuple->size * (double)tuple->calls;
    return cells;
}

Curve sweep_curve(const Sweep *sweep, const Routine *routine, CostKind kind)
{
    Curve curve = {0};
    LIST_EACH (run, sweep->runs) {
        const Routine *own = routine ? routine_in(run->profile, routine) : NULL;
        double cost = own ? cost_of(own, kind) : routine ? 0 : (double)run->profile->total_cost;
        LIST_PUSH(curve, (Point){(double)run->workload, cost});
    }
    return curve;
}

Growth sweep_growth(const Sweep *sweep, const Routine *routine, CostKind kind)
{
    g_auto(Curve) curve = sweep_curve(sweep, routine, kind);
    return growth_of_curve(&curve, FROM_SWEEP);
}
