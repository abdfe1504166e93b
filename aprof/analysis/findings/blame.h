/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Questions about the call graph and the source: who is to blame for a cost, and at which line.
 * The walks follow the costliest edges, and end on any graph. */
#ifndef APROF_ANALYSIS_FINDINGS_BLAME_H
#define APROF_ANALYSIS_FINDINGS_BLAME_H

#include "analysis/findings/finding.h"

enum {
    LONGEST_WALK = 64, /* steps along the call graph; real chains of wrappers are far shorter */
    /* A routine that makes a call this many times for each of its own calls is looping over it. */
    LOOP_FACTOR = 8,
};

/* The edge from another routine that brings the most cost, or NULL. */
const Edge *costliest_caller(const Routine *routine);

/* Its calls from other routines, summed; those of a root too. */
CallTotals totals_into(const Routine *routine);

/* Whether one call holds so much of its cost that repeating the calls cannot be the cause. */
bool is_one_big_call(const Routine *routine);

/* Whether the edge's caller is what repeats the call, rather than passing on its own repeats. */
bool caller_repeats(const Edge *edge);

bool is_recursive(const Routine *routine);

/* The routine through which a mutual recursion is entered; any other routine is its own. */
const Routine *recursion_head(const Routine *routine);

/* Follows a repeated call down to the routine that works through its input. */
const Routine *landing_of(const Edge *edge);

/* Whether the costliest path of calls to `inner` leads through the loop of `outer`. */
bool finding_contains(const Finding *outer, const Finding *inner);

/* The dynamic loader's work follows the libraries, whatever the input. */
bool is_loader(const Routine *routine);

/* The set of routines that only lead to main or to a thread's function, and the loader's inner
 * ones. They would head every table. The caller frees it. */
GHashTable *start_up_routines(const Profile *profile);

/* The line of the user's own source in a chain of inlined calls; else the routine's own line. */
const Place *place_for_user(const Place *place);

/* Fills in `place`, `entry`, `entry_edge` and `exit_edge` from the routines and the edge. */
void finding_locate(Finding *finding, const Profile *profile);

#endif
