/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/forecast/surface.h"

#include <gsl/gsl_fit.h>
#include <gsl/gsl_linalg.h>
#include <math.h>

enum {
    FEWEST_VALUES = 3, /* of each parameter: two make a line of anything */
    FEWEST_GRID_RUNS = 7,
    MOST_GRID_RUNS = 256,
    MOST_TERMS = 6, /* a constant, both parameters alone, and two others or the three of a square */
    BEAM = 5,       /* so many of the closest sums with one other term are tried with a second */
    BOTH_BARE = (1 << MOST_PARAMETERS) - 1,
};

/* A further term must cut the error by this factor, and an unusual factor by that. */
static const double TERM_GAIN = 2.5, ODD_GAIN = 2;
static const double NOISE_FLOOR = 0.0005; /* counts are exact, yet no formula is */
static const double MOST_ERROR = 0.15;
static const double LEAST_FALL = 0.1; /* of a cost, for it to be divided by a parameter */
/* A term must hold so many times the error; or it may be a table's resizing, or the number of
 * matches in a join. A steep one that is wrong spoils a prediction, so it must hold far more. */
static const double ERRORS_IN_A_TERM = 20, ERRORS_IN_A_STEEP_TERM = 100,
                    ERRORS_IN_A_RULING_TERM = 30, RULING_PART = 0.75;
static const double LEAST_NAMED_PART = 0.03, LEAST_PART_APART = 0.005; /* of what varies */

typedef struct {
    Factor of[MOST_PARAMETERS];
} Term;

typedef struct {
    size_t count;
    Term terms[MOST_TERMS];
    double coefficients[MOST_TERMS], error, score;
} Sum;

typedef struct {
    size_t count;
    double factors[MOST_GRID_RUNS][MOST_PARAMETERS][FACTORS];
    double costs[MOST_GRID_RUNS], weights[MOST_GRID_RUNS];
    double range;
    bool falls[MOST_PARAMETERS]; /* the cost does, as that parameter rises */
} Points;

static double factor_at(Factor factor, double x)
{
    const double values[FACTORS] = {1 / x,       1,           log2(x), x,
                                    x * log2(x), x * sqrt(x), x * x,   x * x * x};
    return values[factor];
}

static double term_at(const Points *points, size_t run, Term term)
{
    return points->factors[run][0][term.of[0]] * points->factors[run][1][term.of[1]];
}

static bool is_plain(Term term)
{
    Factor other = term.of[0] == FACTOR_ONE   ? term.of[1]
                   : term.of[1] == FACTOR_ONE ? term.of[0]
                                              : FACTORS;
    return other == FACTOR_ONE || other == FACTOR_LINEAR;
}

/* Its power of the parameter, without any logarithm. */
static double power_of(Factor factor)
{
    static const double powers[FACTORS] = {-1, 0, 0, 1, 1, 1.5, 2, 3};
    return powers[factor];
}

static bool differ_by_logarithms(Term a, Term b)
{
    return power_of(a.of[0]) == power_of(b.of[0]) && power_of(a.of[1]) == power_of(b.of[1]);
}

static bool outgrows(Term high, Term low)
{
    bool falls = low.of[0] == FACTOR_INVERSE || low.of[1] == FACTOR_INVERSE;
    return !falls && high.of[0] >= low.of[0] && high.of[1] >= low.of[1] &&
           (high.of[0] > low.of[0] || high.of[1] > low.of[1]);
}

/* A negative term may only take from one that outgrows it, as in n(n - 1). */
static bool is_sound(const Sum *sum, const Points *points, size_t index)
{
    double most = 0;
    for (size_t run = 0; run < points->count; run++)
        most = fmax(most, term_at(points, run, sum->terms[index]));
    double part = sum->coefficients[index] * most / points->range;
    bool is_covered = false;
    for (size_t other = 1; other < sum->count; other++)
        is_covered |= outgrows(sum->terms[other], sum->terms[index]);
    Term term = sum->terms[index];
    if (is_plain(term))
        return part >= 0 || (is_covered && part > -1);
    for (size_t axis = 0; axis < MOST_PARAMETERS; axis++)
        if (term.of[axis] == FACTOR_INVERSE && !points->falls[axis])
            return false;
    bool is_steep = power_of(term.of[0]) + power_of(term.of[1]) > 1;
    return part >= sum->error * (!is_steep            ? ERRORS_IN_A_TERM
                                 : part > RULING_PART ? ERRORS_IN_A_RULING_TERM
                                                      : ERRORS_IN_A_STEEP_TERM);
}

static double score_of(const Sum *sum, const Points *points)
{
    static const int oddness[FACTORS] = {
        [FACTOR_INVERSE] = 1, [FACTOR_LOG] = 1,    [FACTOR_N_LOG_N] = 1,
        [FACTOR_N_1_5] = 3,   [FACTOR_SQUARE] = 1, [FACTOR_CUBE] = 2};
    double score = log(hypot(sum->error, NOISE_FLOOR));
    for (size_t i = 1; i < sum->count; i++) {
        const Term *term = &sum->terms[i];
        if (!is_sound(sum, points, i))
            return INFINITY;
        score += log(TERM_GAIN) + log(ODD_GAIN) * (oddness[term->of[0]] + oddness[term->of[1]]);
    }
    return isfinite(score) ? score : INFINITY;
}

static void solve(Sum *sum, const Points *points)
{
    double cells[MOST_GRID_RUNS * MOST_TERMS], wanted[MOST_GRID_RUNS], misses[MOST_GRID_RUNS],
        tau[MOST_TERMS];
    for (size_t run = 0; run < points->count; run++) {
        for (size_t i = 0; i < sum->count; i++)
            cells[run * sum->count + i] =
                points->weights[run] * term_at(points, run, sum->terms[i]);
        wanted[run] = points->weights[run] * points->costs[run];
    }
    gsl_matrix_view design = gsl_matrix_view_array(cells, points->count, sum->count);
    gsl_vector_view reflections = gsl_vector_view_array(tau, sum->count),
                    costs = gsl_vector_view_array(wanted, points->count),
                    found = gsl_vector_view_array(sum->coefficients, sum->count),
                    residual = gsl_vector_view_array(misses, points->count);
    gsl_linalg_QR_decomp(&design.matrix, &reflections.vector);
    gsl_linalg_QR_lssolve(&design.matrix, &reflections.vector, &costs.vector, &found.vector,
                          &residual.vector);
    sum->error = gsl_blas_dnrm2(&residual.vector) / sqrt((double)(points->count - sum->count));
    sum->error = isfinite(sum->error) ? sum->error : INFINITY;
    sum->score = score_of(sum, points);
}

/* Of a constant, these terms, and each parameter alone that has its bit in `bare`. */
static Sum sum_of(const Points *points, const Term *others, size_t count, unsigned bare)
{
    Sum sum = {1, .terms = {{{FACTOR_ONE, FACTOR_ONE}}}};
    for (size_t i = 0; i < count; i++)
        sum.terms[sum.count++] = others[i];
    for (size_t axis = 0; axis < MOST_PARAMETERS; axis++) {
        if (bare >> axis & 1) {
            sum.terms[sum.count] = sum.terms[0];
            sum.terms[sum.count++].of[axis] = FACTOR_LINEAR;
        }
    }
    solve(&sum, points);
    return sum;
}

static Sum best_with(const Points *points, const Term *others, size_t count)
{
    Sum best = {.error = INFINITY, .score = INFINITY};
    for (unsigned bare = 0; bare <= BOTH_BARE; bare++) {
        Sum sum = sum_of(points, others, count, bare);
        best = sum.score < best.score ? sum : best;
    }
    return best;
}

static int closer_first(const void *a, const void *b)
{
    const Sum *first = a, *second = b;
    return (first->error > second->error) - (first->error < second->error);
}

/* The terms of (n + m)^2. Two of them together can look like neither alone. */
static const Term SQUARES[] = {
    {{FACTOR_LINEAR, FACTOR_LINEAR}}, {{FACTOR_SQUARE, FACTOR_ONE}}, {{FACTOR_ONE, FACTOR_SQUARE}}};

static void try_sum(Sum *best, const Points *points, const Term *others, size_t count)
{
    Sum sum = best_with(points, others, count);
    *best = sum.score < best->score ? sum : *best;
}

static Sum best_sum(const Points *points)
{
    Sum best = best_with(points, NULL, 0), singles[FACTORS * FACTORS];
    if (best.error < NOISE_FLOOR)
        return best;
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(singles); i++) {
        Term term = {{i / FACTORS, i % FACTORS}};
        if (is_plain(term))
            continue;
        try_sum(&best, points, &term, 1);
        singles[count++] = sum_of(points, &term, 1, BOTH_BARE);
    }
    qsort(singles, count, sizeof *singles, closer_first);
    for (size_t i = 0; i < BEAM + COUNT_OF(SQUARES) && best.error >= NOISE_FLOOR; i++) {
        Term first = i < COUNT_OF(SQUARES) ? SQUARES[i] : singles[i - COUNT_OF(SQUARES)].terms[1];
        for (const Sum *second = singles; second < singles + count; second++)
            if (second->terms[1].of[0] != first.of[0] || second->terms[1].of[1] != first.of[1])
                try_sum(&best, points, (Term[]){first, second->terms[1]}, 2);
    }
    try_sum(&best, points, SQUARES, COUNT_OF(SQUARES));
    return best;
}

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
