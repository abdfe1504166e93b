/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Sets the blamed suspects side by side, so that one cause is told once. */
#ifndef APROF_ANALYSIS_FINDINGS_CAUSES_H
#define APROF_ANALYSIS_FINDINGS_CAUSES_H

#include "analysis/findings/suspect.h"

/* Those that are innocent, or another view of one that stays, get a cost of 0. */
void keep_one_for_each_cause(const Evidence *evidence, Suspects *causes);

/* Orders findings: growth that was seen comes before mere rereading, and then the greater cost. */
int likelier_first(const void *a, const void *b);

#endif
