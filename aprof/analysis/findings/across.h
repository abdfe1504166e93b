/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Judges a sweep in each of its measures and along each of its parameters, and tells a cause that
 * shows in several once: where its share is largest. */
#ifndef APROF_ANALYSIS_FINDINGS_ACROSS_H
#define APROF_ANALYSIS_FINDINGS_ACROSS_H

#include "analysis/findings/finding.h"

/* As judge_alone(). `measure` is one that the profile has, or ANY_MEASURE. */
Findings judge_across(const Profile *profile, const Sweep *sweep, CostUnit measure,
                      double least_share);

#endif
