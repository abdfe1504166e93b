/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The best fit of every class to the same points, from the likeliest to the least likely. */
#ifndef APROF_ANALYSIS_GROWTH_RANKING_H
#define APROF_ANALYSIS_GROWTH_RANKING_H

#include "analysis/growth/envelope.h"

typedef struct {
    Fit fit;
    double score; /* like the Bayesian information criterion; infinite if the class cannot fit */
} Candidate;

typedef struct {
    Candidate candidates[GROWTH_CLASSES];
} Ranking;

enum { RANKING_FEWEST_POINTS = 3 };
static const double EXACT_FIT_ERROR = 0.001; /* a fit with less is all but exact */

Ranking ranking_of(const Envelope *seen);
double ranking_score(const Ranking *ranking, GrowthClass class);

/* Whether a steep fit's own term, and not its linear one, rules the cost by the last point. */
bool ranking_has_taken_over(const Fit *fit, const Envelope *seen);

#endif
