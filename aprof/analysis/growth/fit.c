/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/growth/fit.h"

#include <glib.h>
#include <gsl/gsl_fit.h>
#include <gsl/gsl_linalg.h>
#include <math.h>
#include <string.h>

enum { MOST_TERMS = 3 };

const char *const growth_names[] = {"1",   "log n", "n",   "n log n", "n^1.5",
                                    "n^2", "n^3",   "exp", NULL};

bool growth_parse(const char *text, GrowthClass *class)
{
    static const char *const spellings[GROWTH_CLASSES][6] = {
        {"1", "constant"},         {"logn", "logarithmic"},      {"n", "linear"},
        {"nlogn", "linearithmic"}, {"n1.5", "nsqrtn"},           {"n2", "n²", "quadratic"},
        {"n3", "n³", "cubic"},     {"exp", "2n", "exponential"},
    };
    g_autoptr(GString) bare = g_string_new(NULL);
    if (g_ascii_strncasecmp(text, "O(", 2) == 0)
        text++;
    for (; *text; text++)
        if (!strchr(" \t()^*", *text))
            g_string_append_c(bare, g_ascii_tolower(*text));
    for (*class = 0; *class < GROWTH_CLASSES; ++*class)
        if (g_strv_contains(spellings[*class], bare->str))
            return true;
    return false;
}

static double leading_term(const Fit *fit, double n)
{
    switch (fit->class) {
    case GROWTH_LOG:
        return log2(fmax(n, 1));
    case GROWTH_LINEAR:
        return n;
    case GROWTH_N_LOG_N:
        return n * log2(fmax(n, 1));
    case GROWTH_N_1_5:
        return n * sqrt(n);
    case GROWTH_QUADRATIC:
        return n * n;
    case GROWTH_CUBIC:
        return n * n * n;
    case GROWTH_EXPONENTIAL:
        return pow(fit->base, n);
    default:
        return 1;
    }
}

double fit_cost(const Fit *fit, double size)
{
    return fit->constant + fit->linear * size + fit->leading * leading_term(fit, size);
}

/* `misses` is the length of the vector of relative errors. */
static Fit with_error(Fit fit, double misses, const Point *points, size_t count)
{
    bool is_finite = isfinite(misses) && isfinite(fit_cost(&fit, points[count - 1].size));
    fit.error = is_finite ? misses / sqrt((double)count) : INFINITY;
    return fit;
}

/* Most fits are a line in g(n), and a general solver takes several times as long over one. */
static Fit solve_line(const Point *points, size_t count, Fit fit)
{
    double terms[FIT_MOST_POINTS], costs[FIT_MOST_POINTS], weights[FIT_MOST_POINTS];
    double unused, squares;
    for (size_t i = 0; i < count; i++) {
        terms[i] = leading_term(&fit, points[i].size);
        costs[i] = points[i].cost;
        weights[i] = 1 / (costs[i] * costs[i]);
    }
    gsl_fit_wlinear(terms, 1, weights, 1, costs, 1, count, &fit.constant, &fit.leading, &unused,
                    &unused, &unused, &squares);
    return with_error(fit, sqrt(squares), points, count);
}

/* Least squares with each row divided by its cost, which makes the errors relative. */
static Fit solve(const Point *points, size_t count, Fit fit, LowerTerms lower)
{
    double rows[FIT_MOST_POINTS * MOST_TERMS], ones[FIT_MOST_POINTS], errors[FIT_MOST_POINTS];
    double tau[MOST_TERMS], solution[MOST_TERMS];
    size_t terms = 1 + !!(lower & WITH_CONSTANT) + !!(lower & WITH_LINEAR);
    fit.error = INFINITY;
    if (count < terms)
        return fit;
    if (lower == WITH_CONSTANT)
        return solve_line(points, count, fit);
    double *cell = rows;
    for (size_t i = 0; i < count; i++) {
        *cell++ = leading_term(&fit, points[i].size) / points[i].cost;
        if (lower & WITH_CONSTANT)
            *cell++ = 1 / points[i].cost;
        if (lower & WITH_LINEAR)
            *cell++ = points[i].size / points[i].cost;
        ones[i] = 1;
    }
    gsl_matrix_view design = gsl_matrix_view_array(rows, count, terms);
    gsl_vector_view reflections = gsl_vector_view_array(tau, terms);
    gsl_vector_view wanted = gsl_vector_view_array(ones, count);
    gsl_vector_view found = gsl_vector_view_array(solution, terms);
    gsl_vector_view residual = gsl_vector_view_array(errors, count);
    gsl_linalg_QR_decomp(&design.matrix, &reflections.vector);
    gsl_linalg_QR_lssolve(&design.matrix, &reflections.vector, &wanted.vector, &found.vector,
                          &residual.vector);

    *(fit.class == GROWTH_CONSTANT ? &fit.constant : &fit.leading) = solution[0];
    if (lower & WITH_CONSTANT)
        fit.constant = solution[1];
    if (lower & WITH_LINEAR)
        fit.linear = solution[terms - 1];
    return with_error(fit, gsl_blas_dnrm2(&residual.vector), points, count);
}

/* The base is not linear in the cost, so search for it: its logarithm lies near the slope of
 * log(cost) over the larger half of the points. */
static Fit solve_exponential(const Point *points, size_t count, LowerTerms lower)
{
    enum { SEARCH_STEPS = 24 }; /* each keeps two thirds of the interval */
    const Point *middle = &points[(count - 1) / 2], *last = &points[count - 1];
    double slope = log(last->cost / middle->cost) / (last->size - middle->size);
    Fit best = {.class = GROWTH_EXPONENTIAL, .error = INFINITY};
    double low = slope / 2, high = slope * 3;
    for (int step = 0; step < SEARCH_STEPS && slope > 0; step++) {
        double third = (high - low) / 3;
        Fit left = {.class = GROWTH_EXPONENTIAL, .base = exp(low + third)};
        Fit right = {.class = GROWTH_EXPONENTIAL, .base = exp(high - third)};
        left = solve(points, count, left, lower);
        right = solve(points, count, right, lower);
        best = left.error <= right.error ? left : right;
        if (left.error <= right.error)
            high -= third;
        else
            low += third;
    }
    return best;
}

LowerTerms fit_lower_terms(GrowthClass class)
{
    if (class == GROWTH_CONSTANT)
        return WITH_NOTHING;
    return class <= GROWTH_LINEAR || class == GROWTH_EXPONENTIAL ? WITH_CONSTANT : WITH_BOTH;
}

Fit fit_points(const Point *points, size_t count, GrowthClass class, LowerTerms lower)
{
    REQUIRE(count && count <= FIT_MOST_POINTS);
    if (class == GROWTH_EXPONENTIAL)
        return solve_exponential(points, count, lower);
    return solve(points, count, (Fit){.class = class}, lower);
}

Fit fit_with_base(const Point *points, size_t count, double base)
{
    return solve(points, count, (Fit){.class = GROWTH_EXPONENTIAL, .base = base}, WITH_CONSTANT);
}
