/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/findings/finding.h"

const char *const finding_kind_names[] = {"ramp", "rescan", "loop", "curve", "workload"};

const Routine *finding_owner(const Finding *finding)
{
    return finding->caller ? finding->caller : finding->routine;
}

double finding_rounds(const Finding *finding)
{
    bool repeats_a_call = finding->kind == FINDING_RAMP || finding->kind == FINDING_RESCAN;
    return repeats_a_call ? (double)finding->edge->totals.calls : finding->rounds;
}
