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

/* A generator's loop repeats its lines, though it is resumed for each round; and where a library
 * calls the user's script back, that is the code to change. Moves a blamed cause down to those. */
void blame_in_script(const Evidence *evidence, Suspect *cause);

/* If a script's loop is in a library or in native code, the finding names the user's line first. */
bool is_told_at_entry(const Finding *finding);
const Routine *blamed_routine(const Finding *finding);
const Place *blamed_place(const Finding *finding);

#endif
