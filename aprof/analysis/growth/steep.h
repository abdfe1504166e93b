/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A cost that outgrows n log n in a sweep, as a formula to predict with. It is read from the
 * marginal cost, that of one more unit of workload, so fixed and linear costs drop out. */
#ifndef APROF_ANALYSIS_GROWTH_STEEP_H
#define APROF_ANALYSIS_GROWTH_STEEP_H

#include "analysis/growth/curve.h"

enum { ANCHORS = 4 }; /* three marginal costs: two rises, whose ratio gives the power */

/* The last point of a curve, and three before it that are far enough apart to show a bend. */
typedef struct {
    Point at[ANCHORS];
} Anchors;

/* Which points it picks depends only on the sizes. There must be at least four. */
Anchors anchors_of(const Curve *curve);
double marginal_cost(const Point *from, const Point *to);

typedef struct {
    Anchors anchors;
    GrowthClass class; /* the nearest */
    /* The power of n, or for "exp" the logarithm of its base; and how far that may be off. */
    double exponent, least, most;
} Steep;

/* Whether the marginal cost rises as a power or an exponential does. Among hundreds of routines
 * some do by chance, so a small part of the whole `run` must follow its class closely. */
bool steep_find(const Anchors *anchors, const Anchors *run, Steep *steep);

/* The cost by the formula with this exponent through the last three anchors. It may be infinite. */
double steep_cost(const Steep *steep, double exponent, double size);

/* Its class fitted to the anchors, as a formula to show. */
Fit steep_fit(const Steep *steep);

#endif
