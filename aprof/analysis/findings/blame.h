/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Leads a suspect back to its cause: up the call graph to the repetition that multiplies, and from
 * there down to the scan that it repeats. Dispatchers, callbacks and wrappers on the way are passed
 * through, and a recursion is walked once. */
#ifndef APROF_ANALYSIS_FINDINGS_BLAME_H
#define APROF_ANALYSIS_FINDINGS_BLAME_H

#include "analysis/findings/suspect.h"

/* Adds the suspect as seen from each repetition that multiplies it, with that one's part of its
 * cost. Portions under `least` are dropped. */
void blame(const Evidence *evidence, const Suspect *suspect, double least, Suspects *causes);

/* Finds the nearest of the user's routines above the finding. */
void blame_entry(Finding *finding, bool program_has_lines);

/* That routine's line on the way to the loop, or NULL. */
const Place *entry_place(const Finding *finding);

#endif
