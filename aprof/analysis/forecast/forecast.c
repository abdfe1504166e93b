/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/forecast/forecast.h"

#include "analysis/forecast/surface.h"
#include "analysis/growth/measures.h"

#include <math.h>

/* As in analysis/growth/predict.c: what a formula misses for each tenfold, if it is exact and if it
 * is not. */
static const double EXACT_DRIFT = 0.02, DRIFT = 0.15, EXACT_ERROR = 0.001;

double decades_beyond_runs(const Sweep *sweep, Workload at)
{
    double decades = 0;
    for (size_t axis = 0; axis < MOST_PARAMETERS && at.values[axis]; axis++) {
        double least = INFINITY, most = 0;
        SWEEP_EACH (run, sweep) {
            least = fmin(least, workload_of(run).values[axis]);
            most = fmax(most, workload_of(run).values[axis]);
        }
        decades = fmax(decades, log10(fmax(at.values[axis] / most, least / at.values[axis])));
    }
    return decades;
}

static double margin_of(const Sweep *sweep, const Surface *surface, Workload at)
{
    double decades = decades_beyond_runs(sweep, at);
    return 1 + 2 * surface->error * (1 + decades) +
           (surface->error < EXACT_ERROR ? EXACT_DRIFT : DRIFT) * decades;
}

/* What a formula misses often depends on the proportion of the parameters, as the matches of a
 * join do. So it is scaled to meet the run that is nearest, which beyond the runs is a large one.
 */
static double through_nearest_run(const Sweep *sweep, const double *figures, const Surface *surface,
                                  Workload at)
{
    double least = INFINITY, scale = 1,
           fixed = fmax(0, surface->coefficients[FACTOR_ONE][FACTOR_ONE]);
    for (size_t i = 0; i < sweep->grid.count; i++) {
        Workload run = workload_of(&sweep->grid.at[i]);
        double distance =
            hypot(log(at.values[0] / run.values[0]), log(at.values[1] / run.values[1]));
        double fitted = surface_cost(surface, run);
        if (distance < least)
            least = distance, scale = fitted > fixed && figures[i] > fixed
                                          ? (figures[i] - fixed) / (fitted - fixed)
                                          : 1;
    }
    return fmax(0, fixed + CLAMP(scale, 0.5, 2) * (surface_cost(surface, at) - fixed));
}

static Prediction by_surfaces(const Sweep *sweep, const double *figures, const Surface *best,
                              const Surface *other, Workload at)
{
    if (best->reason)
        return (Prediction){.refusal = best->reason};
    double cost = through_nearest_run(sweep, figures, best, at),
           second = other->reason ? cost : fmax(0, surface_cost(other, at));
    double margin = margin_of(sweep, best, at);
    return (Prediction){
        .cost = cost, .low = fmin(cost, second) / margin, .high = fmax(cost, second) * margin};
}

Prediction forecast_figure(const Sweep *sweep, const double *figures, Workload at)
{
    Surface surface = surface_through(sweep, figures);
    return by_surfaces(sweep, figures, &surface, &surface, at);
}

static bool costs_nothing(const Sweep *sweep, const Routine *routine)
{
    SWEEP_EACH (run, sweep)
        if (cost_in_run(run->profile, routine, COST_CUMULATIVE))
            return false;
    return true;
}

/* Runs whose sizes double meet such a buffer at the same point of each step, and then look exact.
 */
static Prediction allow_for_steps(Prediction prediction, const Sweep *sweep, const Routine *routine,
                                  Workload at)
{
    const SweepRuns *runs = sweep_all(sweep);
    const SweepRun *last = &runs->at[runs->count - 1];
    double all = cost_in_run(last->profile, routine, COST_CUMULATIVE),
           share = all ? fmin(1, stepped_bytes(sweep, NULL) / all) : 0;
    double first = cost_in_run(runs->at->profile, routine, COST_CUMULATIVE);
    if (share > 0.5 && !sweep->grid.count && first) {
        double sizes = (double)last->workload / (double)runs->at->workload;
        double power = CLAMP(round(log(all / first) / log(sizes)), 1, 3);
        double cost = all * pow(at.values[0] / (double)last->workload, power);
        GrowthClass class = power > 2 ? GROWTH_CUBIC : power > 1 ? GROWTH_QUADRATIC : GROWTH_LINEAR;
        Growth growth = {1,
                         {{class, .leading = all / pow((double)last->workload, power)}},
                         .points = runs->count,
                         .min_size = (double)runs->at->workload,
                         .max_size = (double)last->workload};
        if (prediction.refusal || prediction.cost > 2 * cost || 2 * prediction.cost < cost)
            prediction = (Prediction){NULL, cost, cost, cost, growth};
    }
    prediction.low *= 1 - share / 2;
    prediction.high *= 1 + share;
    return prediction;
}

static Prediction in_one_parameter(const Sweep *sweep, const Routine *routine, Workload at)
{
    const SweepRuns *runs = &sweep->runs;
    Surface falling = surface_falling(sweep, routine);
    if (costs_nothing(sweep, routine))
        return (Prediction){.growth = {1, .points = runs->count,
                                       .min_size = (double)runs->at->workload,
                                       .max_size = (double)runs->at[runs->count - 1].workload}};
    if (falling.reason)
        return predict_run(sweep, routine, at.values[0]);
    double cost = fmax(0, surface_cost(&falling, at)), margin = margin_of(sweep, &falling, at);
    return (Prediction){.cost = cost, .low = cost / margin, .high = cost * margin};
}

static Prediction in_two_parameters(const Sweep *sweep, const Routine *routine, Workload at)
{
    double *costs = g_new(double, sweep->grid.count);
    for (size_t i = 0; i < sweep->grid.count; i++)
        costs[i] = cost_in_run(sweep->grid.at[i].profile, routine, COST_CUMULATIVE);
    Surface best = surface_of(sweep, routine, COST_CUMULATIVE),
            whole = surface_through(sweep, costs);
    Prediction prediction = by_surfaces(sweep, costs, &best, &whole, at);
    g_free(costs);
    return prediction;
}

Prediction forecast_cost(const Sweep *sweep, const Routine *routine, Workload at)
{
    return allow_for_steps(
        (sweep->grid.count ? in_two_parameters : in_one_parameter)(sweep, routine, at), sweep,
        routine, at);
}

Prediction forecast_high(const Sweep *sweep, const Routine *routine, Workload at)
{
    Prediction prediction = forecast_cost(sweep, routine, at);
    prediction.cost = prediction.high;
    return prediction;
}

static Workload scaled(Workload direction, double factor)
{
    for (size_t axis = 0; axis < MOST_PARAMETERS && direction.values[axis]; axis++)
        direction.values[axis] = fmax(1, round(direction.values[axis] * factor));
    return direction;
}

bool forecast_passing(Forecast forecast, const Sweep *sweep, const Routine *routine,
                      Workload direction, double limit, Workload *found)
{
    static const double PRECISION = 1.002;
    double largest = fmax(direction.values[0], direction.values[1]);
    double low = 1 / largest, high = (double)(G_MAXINT64 / 2) / largest;
    Prediction far = forecast(sweep, routine, scaled(direction, high));
    if (far.refusal || far.cost < limit)
        return false;
    while (high > low * PRECISION) {
        double middle = sqrt(low * high);
        *(forecast(sweep, routine, scaled(direction, middle)).cost < limit ? &low : &high) = middle;
    }
    *found = scaled(direction, high);
    return true;
}
