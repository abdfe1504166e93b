/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/growth/sweep.h"

void sweep_view_free(Sweep *view)
{
    LIST_FREE(view->runs);
    LIST_FREE(view->grid);
}

void sweep_free(Sweep *sweep)
{
    LIST_EACH (run, sweep->runs)
        profile_free(run->profile);
    LIST_EACH (run, sweep->grid)
        profile_free(run->profile);
    sweep_view_free(sweep);
    g_free(sweep);
}

static bool has_two_parameters(const Run *run)
{
    return run->parameters[1].name;
}

Workload workload_of(const SweepRun *run)
{
    const Parameter *both = run->profile->run.parameters;
    return run->workload ? (Workload){{(double)run->workload}}
                         : (Workload){{(double)both[0].value, (double)both[1].value}};
}

static int by_workload(const void *first, const void *second)
{
    const SweepRun *a = first, *b = second;
    int order = compare_numbers(a->workload, b->workload);
    for (size_t i = 0; !order && i < MOST_PARAMETERS; i++)
        order = compare_numbers(a->profile->run.parameters[i].value,
                                b->profile->run.parameters[i].value);
    return order;
}

void sweep_add(Sweep *sweep, uint64_t workload, Profile *profile)
{
    SweepRuns *runs = has_two_parameters(&profile->run) ? &sweep->grid : &sweep->runs;
    LIST_PUSH(*runs, (SweepRun){runs == &sweep->grid ? 0 : workload, profile});
    LIST_SORT(*runs, by_workload);
}

Profile *sweep_profile_like(const Sweep *sweep, const Run *run)
{
    LIST_EACH (each, *(has_two_parameters(run) ? &sweep->grid : &sweep->runs))
        if (each->workload ? each->workload == run->workload
                           : run_has_parameters_of(&each->profile->run, run))
            return each->profile;
    return NULL;
}

Profile *sweep_profile_for(Sweep *sweep, const Run *run)
{
    Profile *profile = sweep_profile_like(sweep, run);
    if (profile)
        return profile;
    profile = profile_new();
    for (size_t i = 0; i < MOST_PARAMETERS; i++)
        profile->run.parameters[i] =
            (Parameter){profile_text(profile, run->parameters[i].name), run->parameters[i].value};
    sweep_add(sweep, run->workload, profile);
    return profile;
}

static Sweep line_through(const Sweep *sweep, size_t axis, const Run *through)
{
    Sweep line = {.axis = axis};
    LIST_EACH (run, sweep->grid) {
        const Parameter *both = run->profile->run.parameters;
        if (both[!axis].value == through->parameters[!axis].value)
            LIST_PUSH(line.runs, (SweepRun){both[axis].value, run->profile});
    }
    return line;
}

Sweep sweep_line(const Sweep *sweep, size_t axis)
{
    Sweep best = {.axis = axis};
    for (size_t i = 0; !axis && i < sweep->runs.count; i++)
        LIST_PUSH(best.runs, sweep->runs.at[i]);
    uint64_t fixed = 0;
    LIST_EACH (run, sweep->grid) {
        Sweep line = line_through(sweep, axis, &run->profile->run);
        uint64_t value = run->profile->run.parameters[!axis].value;
        bool is_better =
            line.runs.count != best.runs.count ? line.runs.count > best.runs.count : value > fixed;
        sweep_view_free(is_better ? &best : &line);
        if (is_better)
            best = line, fixed = value;
    }
    return best;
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

double cost_in_run(const Profile *profile, const Routine *routine, CostKind kind)
{
    const Routine *own = routine ? routine_in(profile, routine) : NULL;
    if (kind == COST_INPUT && profile->run.cost_unit > COST_BLOCKS)
        return 0; /* cells are a measure of nothing but work */
    return own ? cost_of(own, kind) : routine ? 0 : (double)profile->total_cost;
}

Curve sweep_curve(const Sweep *sweep, const Routine *routine, CostKind kind)
{
    Curve curve = {0};
    LIST_EACH (run, sweep->runs)
        LIST_PUSH(curve, (Point){(double)run->workload, cost_in_run(run->profile, routine, kind)});
    return curve;
}

Growth sweep_growth(const Sweep *sweep, const Routine *routine, CostKind kind)
{
    enum { FEWEST_SAMPLES = 400 }; /* in the largest run: those scatter by 5% */
    g_auto(Curve) curve = sweep_curve(sweep, routine, kind);
    if (curve.count &&
        curve.at[curve.count - 1].cost <
            FEWEST_SAMPLES * profile_sample_cost(sweep->runs.at[curve.count - 1].profile))
        return (Growth){.reason = "it has too few samples"};
    return growth_of_curve(&curve, FROM_SWEEP);
}
