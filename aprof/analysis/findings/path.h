/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The way to a finding: the calls from the root of its thread down to its loop. With contexts that
 * is a path that the program took. Without them, each step is the call that brought most of the
 * cost that could hold the loop. */
#ifndef APROF_ANALYSIS_FINDINGS_PATH_H
#define APROF_ANALYSIS_FINDINGS_PATH_H

#include "analysis/findings/finding.h"

typedef struct {
    const Routine *routine;
    const Place *place; /* of its call of the next, or in the last step of the loop; or NULL */
    bool is_users;      /* it is the user's own code, and does more than start the program */
} Step;

typedef LIST(Step) Steps;

/* Free each with LIST_FREE. This one has at least one step. */
Steps finding_path(const Findings *all, const Finding *finding);

/* The routines between the loop and its scan, with the scan's own; none if there is no such way. */
Steps finding_path_to_scan(const Findings *all, const Finding *finding);

/* Gives a step to each of the user's lines in a chain of inlined calls. Takes over `steps`. */
Steps steps_with_inlined(Steps steps);

/* The function that holds the step's line; not a copy. */
const char *step_function(const Step *step);

#endif
