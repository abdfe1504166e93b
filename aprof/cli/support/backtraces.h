/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tells where a process of a run crashed, in source lines. Valgrind's own backtrace has none, since
 * it has left them to the command. */
#ifndef APROF_CLI_SUPPORT_BACKTRACES_H
#define APROF_CLI_SUPPORT_BACKTRACES_H

/* `path` is the tool's PID.crash. Prints on stderr, and only if some frame has a line. */
void backtrace_print(const char *path, int process);

#endif
