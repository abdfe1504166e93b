/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What has become of the findings, from one version to the next. docs/gates.md gives the rules.
 */
#ifndef APROF_ANALYSIS_COMPARE_FATES_H
#define APROF_ANALYSIS_COMPARE_FATES_H

#include "analysis/findings/findings.h"

typedef enum { FATE_NEW, FATE_UNCHANGED, FATE_FIXED } Fate;
extern const char *const fate_names[]; /* by Fate */

/* A cost near a threshold is a finding in one run and none in the next. So one that is unchanged
 * may lack either side. One that is new has an old side if it has got worse. */
typedef struct {
    Fate fate;
    const Finding *old, *new;
    bool is_joined; /* a report tells it under another finding */
} Pairing;

typedef LIST(Pairing) Pairings;

/* One for each present finding, in their order, and then those that only the old version has.
 * Unjoins both. Free the result with LIST_FREE. */
Pairings findings_paired(Findings *old, Findings *new);

#endif
