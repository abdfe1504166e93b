/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The classes of growth, and fitting one of them to points by relative error. */
#ifndef APROF_ANALYSIS_GROWTH_FIT_H
#define APROF_ANALYSIS_GROWTH_FIT_H

#include "base/list.h"

/* From the mildest to the worst, so they compare as numbers. */
typedef enum {
    GROWTH_CONSTANT,
    GROWTH_LOG,
    GROWTH_LINEAR,
    GROWTH_N_LOG_N,
    GROWTH_N_1_5,
    GROWTH_QUADRATIC,
    GROWTH_CUBIC,
    GROWTH_EXPONENTIAL,
    GROWTH_CLASSES,
} GrowthClass;

extern const char *const growth_names[]; /* "1", "log n", ... "exp", ended by NULL */

/* Reads a class as people write it: "n log n", "O(N^2)", "nlogn", "quadratic". */
bool growth_parse(const char *text, GrowthClass *class);

typedef struct {
    double size, cost;
} Point;

/* cost = constant + linear * n + leading * g(n), where g(n) is base^n for the class "exp".
 * Logarithms are to base 2.
 * `linear` is 0 unless the class is worse than n, and the class "1" has only `constant`. */
typedef struct {
    GrowthClass class;
    double constant, linear, leading, base;
    double error; /* the root mean square of the relative errors */
} Fit;

enum { FIT_MOST_POINTS = 64 };

/* The terms beside the leading one. */
typedef enum { WITH_NOTHING = 0, WITH_CONSTANT = 1, WITH_LINEAR = 2, WITH_BOTH = 3 } LowerTerms;

LowerTerms fit_lower_terms(GrowthClass class); /* all that the class may have */

/* Points are in order of size, with positive costs. The error is infinite if nothing fits. */
Fit fit_points(const Point *points, size_t count, GrowthClass class, LowerTerms lower);
/* The same for the class "exp" where the base is known. */
Fit fit_with_base(const Point *points, size_t count, double base);

double fit_cost(const Fit *fit, double size);

#endif
