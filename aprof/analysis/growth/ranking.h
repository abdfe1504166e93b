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

Ranking ranking_of(const Envelope *seen); /* of at least two points */
double ranking_score(const Ranking *ranking, GrowthClass class);

#endif
