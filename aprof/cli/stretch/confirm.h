/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Follows up what the screening set aside: it sweeps a slow shape under the tool and
 * times it at large sizes; and it makes sure of a fault. What is new goes into the outcome, and its
 * inputs into `out_dir` unless that is NULL. */
#ifndef APROF_CLI_STRETCH_CONFIRM_H
#define APROF_CLI_STRETCH_CONFIRM_H

#include "analysis/search/outcome.h"
#include "cli/stretch/runner.h"

/* Times it again at a size where neither noise nor linear work should hide a square. Returns
 * whether it is still suspect. */
bool confirm_time(Runner *runner, Ladder *ladder);

/* Returns false if the search ended before the sweep did. */
bool confirm_growth(Runner *runner, const Ladder *ladder, const char *out_dir, Outcome *outcome);

void confirm_fault(Runner *runner, const Ladder *ladder, const char *out_dir, Outcome *outcome);

#endif
