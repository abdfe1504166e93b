/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Times the runs of a sweep without Valgrind. */
#ifndef APROF_CLI_LAUNCH_TIMING_H
#define APROF_CLI_LAUNCH_TIMING_H

#include "cli/launch/trials.h"

/* Runs each trial that succeeded a few times, one at a time, and sets its `native`. Returns as
 * jobs_run(). */
int trials_time(Trials *trials, const Recipe *recipe, const JobRules *rules);

#endif
