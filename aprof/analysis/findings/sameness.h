/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether two findings, which may be of different runs of the same source, are one. */
#ifndef APROF_ANALYSIS_FINDINGS_SAMENESS_H
#define APROF_ANALYSIS_FINDINGS_SAMENESS_H

#include "analysis/findings/finding.h"

bool share_a_loop(const Finding *a, const Finding *b);

/* Other inputs, and other tests, come to one scan by other loops. One loop, such as a parser's, may
 * have many scans; but a standard library's scan is anybody's. */
bool share_a_cause(const Finding *a, const Finding *b);

#endif
