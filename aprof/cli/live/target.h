/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the PID of `aprof control` stands for. That of `aprof run`, or of the program that it
 * started, is the whole run. Any other is that process and its descendants. Each function ends the
 * command through fail() if it cannot do its work. */
#ifndef APROF_CLI_LIVE_TARGET_H
#define APROF_CLI_LIVE_TARGET_H

#include "cli/live/live_run.h"

typedef struct {
    GPid process; /* that must answer */
    LiveRun run;  /* its folder is NULL under plain Valgrind */
    bool is_whole_run;
    Processes processes; /* under the tool, but for this command's own */
} Target;

Target target_of(GPid process);
void target_widen(Target *target); /* to its whole run */

/* Sends a monitor command to each process, and returns the lines of their answers. */
GStrv target_send(const Target *target, const char *command);

void target_zero(const Target *target);
Profile *target_profile(const Target *target); /* as it is now */

void target_free(Target *target);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Target, target_free)

#endif
