/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Sees one program through its run in the foreground: passes signals on, stores its dumps, shows
 * its progress, and stops it at its time limit. */
#ifndef APROF_CLI_LIVE_SUPERVISE_H
#define APROF_CLI_LIVE_SUPERVISE_H

#include "cli/live/live_run.h"

typedef struct {
    double time_limit;     /* seconds; 0 for none */
    const char *cost_unit; /* for the progress on a terminal; NULL shows none */
} Supervision;

typedef struct {
    int status;     /* from waitpid() */
    int signal;     /* the last that asked the program to end; or 0 */
    bool timed_out; /* then all its processes have been stopped */
} Ending;

/* Starts it under the tool, sets `run->first`, and waits for that process. */
Ending supervise(LiveRun *run, char *const *tool_options, const Supervision *rules);

#endif
