/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/forecast/surface.h"

#include <gsl/gsl_fit.h>
#include <math.h>

enum {
    FEWEST_VALUES = 3, /* of each parameter: two make a line of anything */
    FEWEST_GRID_RUNS = 7,
};

static const double MOST_ERROR = 0.15;
static const double LEAST_FALL = 0.1; /* of a cost, for it to be divided by a parameter */
static const double LEAST_NAMED_PART = 0.03, LEAST_PART_APART = 0.005; /* of what varies */

static const char *lack_in(const Sweep *sweep)
{
    for (size_t axis = 0; axis < MOST_PARAMETERS; axis++) {
        Sweep line = sweep_line(sweep, axis);
        size_t values = line.runs.count;
        sweep_view_free(&line);
        if (values < FEWEST_VALUES)
            return "each parameter needs three values, and better four";
    }
    return sweep->grid.count < FEWEST_GRID_RUNS ? "two parameters need seven runs"
           : sweep->grid.count > MOST_GRID_RUNS ? "there are more runs than the limit of 256"
                                                : NULL;
}

static bool falls_along(const Points *points, size_t axis)
{
    for (size_t a = 0; a < points->count; a++)
        for (size_t b = a + 1; b < points->count; b++)
            if (points->factors[a][!axis][FACTOR_LINEAR] ==
                    points->factors[b][!axis][FACTOR_LINEAR] &&
                points->costs[a] - points->costs[b] > LEAST_FALL * points->range)
                return true;
    return false;
}

Surface surface_through(const Sweep *sweep, const double *costs)
{
    static const double SMALL_RUNS_WEIGH = 0.1; /* at most one over this, times the largest */
    Surface surface = {lack_in(sweep), .least = {{INFINITY, INFINITY}}};
    if (surface.reason)
        return surface;
    Points all, *points = &all;
    double least = INFINITY, most = -INFINITY;
    for (size_t run = 0; run < sweep->grid.count; run++) {
        Workload at = workload_of(&sweep->grid.at[run]);
        for (size_t axis = 0; axis < MOST_PARAMETERS; axis++) {
            surface.least.values[axis] = fmin(surface.least.values[axis], at.values[axis]);
            surface.most.values[axis] = fmax(surface.most.values[axis], at.values[axis]);
            for (Factor factor = 0; factor < FACTORS; factor++)
                points->factors[run][axis][factor] = factor_at(factor, at.values[axis]);
        }
        least = fmin(least, costs[run]);
        most = fmax(most, points->costs[run] = costs[run]);
    }
    if (most - least <= NOISE_FLOOR * most) {
        surface.coefficients[FACTOR_ONE][FACTOR_ONE] = most;
        return surface;
    }
    points->count = sweep->grid.count;
    points->range = most - least;
    for (size_t run = 0; run < points->count; run++)
        points->weights[run] = 1 / (costs[run] - least + SMALL_RUNS_WEIGH * points->range);
    for (size_t axis = 0; axis < MOST_PARAMETERS; axis++)
        points->falls[axis] = falls_along(points, axis);
    Sum sum = best_sum(points);
    for (size_t i = 0; i < sum.count; i++)
        surface.coefficients[sum.terms[i].of[0]][sum.terms[i].of[1]] += sum.coefficients[i];
    surface.error = sum.error;
    surface.reason = sum.error <= MOST_ERROR ? NULL : "no formula follows its cost";
    return surface;
}

/* Returns how far they lie apart. */
static double gather_costs(const Sweep *sweep, const Routine *routine, CostKind kind, double *costs)
{
    double least = INFINITY, most = 0;
    for (size_t run = 0; run < sweep->grid.count; run++) {
        costs[run] = cost_in_run(sweep->grid.at[run].profile, routine, kind);
        least = fmin(least, costs[run]);
        most = fmax(most, costs[run]);
    }
    return most - least;
}

static void add_surface(Surface *sum, const Surface *part, double share)
{
    for (size_t i = 0; i < (size_t)FACTORS * FACTORS; i++)
        sum->coefficients[i / FACTORS][i % FACTORS] += part->coefficients[i / FACTORS][i % FACTORS];
    sum->error += share * part->error;
}

Surface surface_of(const Sweep *sweep, const Routine *routine, CostKind kind)
{
    if (lack_in(sweep))
        return (Surface){.reason = lack_in(sweep)};
    double rest[MOST_GRID_RUNS] = {0}, own[MOST_GRID_RUNS] = {0};
    double range = gather_costs(sweep, routine, kind, rest), left = 1;
    Surface whole = surface_through(sweep, rest), sum = {.least = whole.least, .most = whole.most};
    if (routine || !range)
        return whole;
    LIST_EACH (each, sweep->grid.at[sweep->grid.count - 1].profile->routines) {
        double share = gather_costs(sweep, *each, COST_SELF, own) / range;
        Surface part =
            share >= LEAST_PART_APART ? surface_through(sweep, own) : (Surface){.reason = "small"};
        if (part.reason)
            continue;
        add_surface(&sum, &part, share);
        left -= share;
        for (size_t run = 0; run < sweep->grid.count; run++)
            rest[run] -= own[run];
    }
    Surface others = surface_through(sweep, rest);
    add_surface(&sum, &others, fmax(0, left));
    return sum.error <= fmin(MOST_ERROR, fmax(whole.error, NOISE_FLOOR) * TERM_GAIN) ? sum : whole;
}

Growth surface_growth(const Sweep *sweep, const Routine *routine, CostKind kind)
{
    Surface surface = surface_of(sweep, routine, kind);
    Growth growth = {.count = !surface.reason, .reason = surface.reason};
    for (size_t i = 0; growth.count && i < (size_t)FACTORS * FACTORS; i++) {
        Factor first = i / FACTORS, second = i % FACTORS;
        double power = power_of(first) + power_of(second);
        bool has_log = first == FACTOR_LOG || first == FACTOR_N_LOG_N || second == FACTOR_LOG ||
                       second == FACTOR_N_LOG_N;
        GrowthClass class = power > 2     ? GROWTH_CUBIC
                            : power > 1.5 ? GROWTH_QUADRATIC
                            : power > 1   ? GROWTH_N_1_5
                                          : (power > 0 ? GROWTH_LINEAR : GROWTH_CONSTANT) + has_log;
        if (surface_is_led_by(&surface, first, second))
            growth.fits[0].class = MAX(growth.fits[0].class, class);
    }
    return growth;
}

Surface surface_falling(const Sweep *sweep, const Routine *routine)
{
    g_auto(Curve) curve = sweep_curve(sweep, routine, COST_CUMULATIVE);
    Surface surface = {.reason = "its cost does not fall as one over the workload"};
    if (curve.count < FEWEST_VALUES || curve.count > MOST_GRID_RUNS)
        return surface;
    const Point *first = curve.at, *last = first + curve.count - 1;
    double inverses[MOST_GRID_RUNS], costs[MOST_GRID_RUNS], squares, unused;
    for (size_t i = 0; i < curve.count; i++)
        inverses[i] = 1 / curve.at[i].size, costs[i] = curve.at[i].cost;
    double *fixed = &surface.coefficients[FACTOR_ONE][FACTOR_ONE];
    gsl_fit_linear(inverses, 1, costs, 1, curve.count, fixed,
                   &surface.coefficients[FACTOR_INVERSE][FACTOR_ONE], &unused, &unused, &unused,
                   &squares);
    surface.error = sqrt(squares / (double)curve.count) / last->cost;
    surface.least = (Workload){{first->size, 1}};
    surface.most = (Workload){{last->size, 1}};
    if (last->cost < (1 - LEAST_FALL) * first->cost && surface.error <= MOST_ERROR)
        surface.reason = NULL;
    return surface;
}

static double term_cost(const Surface *surface, Term term, Workload at)
{
    double coefficient = surface->coefficients[term.of[0]][term.of[1]];
    return coefficient ? coefficient * factor_at(term.of[0], at.values[0]) *
                             factor_at(term.of[1], at.values[1])
                       : 0;
}

double surface_cost(const Surface *surface, Workload at)
{
    double cost = 0;
    for (size_t i = 0; i < (size_t)FACTORS * FACTORS; i++)
        cost += term_cost(surface, (Term){{i / FACTORS, i % FACTORS}}, at);
    return cost;
}

/* The most that it adds in any run; a constant adds nothing. */
static double reach_of(const Surface *surface, Term term)
{
    Workload at;
    for (size_t axis = 0; axis < MOST_PARAMETERS; axis++)
        at.values[axis] =
            (term.of[axis] == FACTOR_INVERSE ? surface->least : surface->most).values[axis];
    return term.of[0] == FACTOR_ONE && term.of[1] == FACTOR_ONE
               ? 0
               : fmax(0, term_cost(surface, term, at));
}

bool surface_is_led_by(const Surface *surface, Factor first, Factor second)
{
    Term term = {{first, second}};
    double own = reach_of(surface, term), all = 0, above = 0;
    for (size_t i = 0; i < (size_t)FACTORS * FACTORS; i++) {
        Term other = {{i / FACTORS, i % FACTORS}};
        all += reach_of(surface, other);
        if (differ_by_logarithms(other, term) && reach_of(surface, other) > own)
            return false;
        if (!differ_by_logarithms(other, term) && outgrows(other, term))
            above = fmax(above, reach_of(surface, other));
    }
    return own > LEAST_NAMED_PART * all && above <= LEAST_NAMED_PART * all;
}
