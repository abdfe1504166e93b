/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Draws shapes from the samples at random, the plain ones most often, and none twice. One seed
 * gives one sequence. */
#ifndef APROF_ANALYSIS_SEARCH_PROPOSALS_H
#define APROF_ANALYSIS_SEARCH_PROPOSALS_H

#include "analysis/search/outline.h"

typedef struct {
    LIST(Outline) outlines;
    GRand *random;
    GHashTable *seen;
} Proposals;

typedef struct {
    Shape shape;
    bool is_thorough; /* as for a Ladder */
} Proposal;

Proposals proposals_new(uint64_t seed);
void proposals_add(Proposals *proposals, const Sample *sample);
void proposals_free(Proposals *proposals);

/* Returns false once it finds no new shape, as with a sample of a word or two. */
bool proposals_next(Proposals *proposals, Proposal *proposal);

#endif
