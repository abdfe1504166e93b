/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The sweep of --shrink: over one file, and pieces that have a part of its records. */
#ifndef APROF_CLI_LAUNCH_SHRINK_H
#define APROF_CLI_LAUNCH_SHRINK_H

#include "cli/launch/trials.h"

/* Lists, checks and runs the trials, and says on stderr what it thins. Returns as jobs_run(). */
int shrink_run(Trials *trials, const char *file, const Recipe *recipe, const JobRules *rules);

/* Once they are gathered, says why they cannot show growth, if that is so. Fails if none ran. */
void shrink_explain(const Trials *trials, const char *file, const Recipe *recipe,
                    const Sweep *sweep);

#endif
