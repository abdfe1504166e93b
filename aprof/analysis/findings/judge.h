/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Judges one profile or sweep as a whole, without its parts: reads the suspects, blames them, keeps
 * one for each cause, and sorts those into findings and leads. */
#ifndef APROF_ANALYSIS_FINDINGS_JUDGE_H
#define APROF_ANALYSIS_FINDINGS_JUDGE_H

#include "analysis/findings/finding.h"

/* Takes a sweep of at least SWEEP_FEWEST_RUNS, or else a profile; see findings_in(). */
Findings judge_alone(const Profile *profile, const Sweep *sweep, double least_share);

#endif
