/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/forecast/forecast.h"

#include "analysis/forecast/surface.h"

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
    double decades = decades_beyond_runs(sweep, at);
    double margin = 1 + 2 * best->error * (1 + decades) +
                    (best->error < EXACT_ERROR ? EXACT_DRIFT : DRIFT) * decades;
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

Prediction forecast_cost(const Sweep *sweep, const Routine *routine, Workload at)
{
    if (!sweep->grid.count && costs_nothing(sweep, routine))
        return (Prediction){
            .growth = {1, .points = sweep->runs.count, .min_size = (double)sweep->runs.at->workload,
                       .max_size = (double)sweep->runs.at[sweep->runs.count - 1].workload}};
    if (!sweep->grid.count)
        return predict_run(sweep, routine, at.values[0]);
    g_autofree double *costs = g_new(double, sweep->grid.count);
    for (size_t i = 0; i < sweep->grid.count; i++)
        costs[i] = cost_in_run(sweep->grid.at[i].profile, routine, COST_CUMULATIVE);
    Surface best = surface_of(sweep, routine, COST_CUMULATIVE),
            whole = surface_through(sweep, costs);
    return by_surfaces(sweep, costs, &best, &whole, at);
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
