/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The search for the sum of terms that a grid's costs follow: the one with the least error for its
 * number and kind of terms. docs/sweeps.md gives the method. */
#ifndef APROF_ANALYSIS_FORECAST_SUMS_H
#define APROF_ANALYSIS_FORECAST_SUMS_H

#include "profile/profile.h"

enum {
    MOST_GRID_RUNS = 256,
    MOST_TERMS = 6, /* a constant, both parameters alone, and two others or the three of a square */
};

static const double TERM_GAIN = 2.5;      /* by which a further term must cut the error */
static const double NOISE_FLOOR = 0.0005; /* counts are exact, yet no formula is */

/* A term is one factor of each parameter. */
typedef enum {
    FACTOR_INVERSE,
    FACTOR_ONE,
    FACTOR_LOG,
    FACTOR_LINEAR,
    FACTOR_N_LOG_N,
    FACTOR_N_1_5,
    FACTOR_SQUARE,
    FACTOR_CUBE,
    FACTORS
} Factor;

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

double factor_at(Factor factor, double x);
double power_of(Factor factor); /* of the parameter, without any logarithm */
bool differ_by_logarithms(Term a, Term b);
bool outgrows(Term high, Term low);

/* It has no terms if none fits. */
Sum best_sum(const Points *points);

#endif
