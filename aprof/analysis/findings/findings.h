/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Makes the findings of a profile or a sweep, one for each cause. docs/findings.md gives the rules
 * and their reasons. */
#ifndef APROF_ANALYSIS_FINDINGS_FINDINGS_H
#define APROF_ANALYSIS_FINDINGS_FINDINGS_H

#include "analysis/findings/finding.h"
#include "analysis/growth/measures.h"

/* Judges the sweep if it has enough workloads, and else the profile and each of its parts. `sweep`
 * may be NULL. */
Findings findings_of(const Profile *profile, const Sweep *sweep);
/* The same in one measure, or ANY_MEASURE. Growth that is sure counts as a finding from this share
 * on, if that is lower than usual. */
Findings findings_in(const Profile *profile, const Sweep *sweep, CostUnit measure,
                     double least_share);

/* Makes leads of them all, since the growth was seen to have a limit. */
void findings_doubt(Findings *findings);

/* Moves the joined findings to the end of the list, so that each loop has one. */
void findings_unjoin(Findings *findings);

/* Adds a normalized profile of one process to `whole` as a part, if it shows anything by itself. */
void add_process_if_telling(Profile *whole, const Profile *process);

/* Keeps only the parts that a finding, a lead or a gate would name, and normalizes the profile. */
void keep_telling_parts(Profile *profile);

void findings_free(Findings *findings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Findings, findings_free)

#endif
