/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/forecast/sums.h"

#include <gsl/gsl_linalg.h>
#include <math.h>

enum {
    BEAM = 5, /* so many of the closest sums with one other term are tried with a second */
    BOTH_BARE = (1 << MOST_PARAMETERS) - 1,
};

static const double ODD_GAIN = 2; /* by which an unusual factor must cut the error */

/* A term must hold so many times the error; or it may be a table's resizing, or the number of
 * matches in a join. A steep one that is wrong spoils a prediction, so it must hold far more. */
static const double ERRORS_IN_A_TERM = 20, ERRORS_IN_A_STEEP_TERM = 100,
                    ERRORS_IN_A_RULING_TERM = 30, RULING_PART = 0.75;

double factor_at(Factor factor, double x)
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

double power_of(Factor factor)
{
    static const double powers[FACTORS] = {-1, 0, 0, 1, 1, 1.5, 2, 3};
    return powers[factor];
}

bool differ_by_logarithms(Term a, Term b)
{
    return power_of(a.of[0]) == power_of(b.of[0]) && power_of(a.of[1]) == power_of(b.of[1]);
}

bool outgrows(Term high, Term low)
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

Sum best_sum(const Points *points)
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
