/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which line of a routine is blamed. An inlined helper that a scan calls for each item, such as a
 * comparison, counts as part of the line that calls it. */
#ifndef APROF_ANALYSIS_FINDINGS_LINES_H
#define APROF_ANALYSIS_FINDINGS_LINES_H

#include "analysis/findings/suspect.h"

/* The part of a line's cost that may be to blame; without a line, of the routine's self cost. */
double cost_to_blame(const Evidence *evidence, const Routine *routine, const LineCost *line);

/* All that is inlined at one of the user's lines counts together. With `loop`, only lines near it
 * count. Sets `*call` if most of that cost is a call's. */
const Place *costliest_line(const Evidence *evidence, const Routine *routine, const Loop *loop,
                            const Edge **call);

/* The line of the finding's repeated call, or of its scan's call of a library. */
const Place *line_of_call(const Evidence *evidence, const Finding *finding, const Edge *edge);

#endif
