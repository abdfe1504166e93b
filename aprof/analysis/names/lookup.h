/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Looks things up in a normalized profile: its own record of something from another run of the same
 * build, its loops, and the ways through its call graph. */
#ifndef APROF_ANALYSIS_NAMES_LOOKUP_H
#define APROF_ANALYSIS_NAMES_LOOKUP_H

#include "profile/profile.h"

#include <glib.h>

/* Each takes a record that may come from another profile, and gives this one's own, or NULL. */
const Routine *routine_in(const Profile *profile, const Routine *routine);
const LineCost *line_in(const Profile *profile, const LineCost *line);
const Edge *edge_in(const Profile *profile, const Edge *edge);

/* A loop has no edge, and an edge that matters little has no repetition: then they give NULL. */
const Edge *edge_of(const Profile *profile, const Repetition *repetition);
const Repetition *repetition_of(const Profile *profile, const Edge *edge);

/* Of the routine's loops that overlap these offsets, the one with the most rounds; or NULL.
 * Compilers move a loop's test and its rare paths about, so nested loops need not enclose each
 * other. */
const Loop *busiest_loop_in(const Routine *routine, uint64_t head, uint64_t offset);

/* A loop's rounds in all the pooled runs; its record is of only one. */
double pooled_rounds(const Routine *routine, const Loop *loop);

static inline bool is_recursive(const Routine *routine)
{
    return routine->total.sum > routine->total.real_sum;
}

/* Whether they are at most so many lines apart, in the function that both are inlined in. An
 * unknown place may be near any. */
bool places_are_near(const Place *a, const Place *b, uint64_t lines);

/* Whether `routine` is reached from `start` along edges that each carry this cost. */
bool reaches(const Routine *start, const Routine *routine, double cost);

#endif
