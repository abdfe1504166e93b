/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Talking to the tool in a running process, through Valgrind's vgdb. The tool's side is
 * tool/events/requests.c. */
#ifndef APROF_CLI_LAUNCH_MONITOR_H
#define APROF_CLI_LAUNCH_MONITOR_H

#include "cli/launch/processes.h"

/* Whether the process runs under the tool, or is Valgrind on its way there. */
bool monitor_is_under_tool(GPid process);

/* The value of one of its Valgrind options, such as "--log-dir=", or NULL. The caller frees it. */
char *monitor_option(GPid process, const char *option);

/* Returns once the tool has carried out the command, or has failed to answer for some seconds.
 * `said` gets its answer, or else the reason; the caller frees that. */
bool monitor_send(GPid process, const char *command, char **said);

#endif
