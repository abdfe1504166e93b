/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Starting a program under the tool. */
#ifndef APROF_CLI_LAUNCH_LAUNCH_H
#define APROF_CLI_LAUNCH_LAUNCH_H

#include <glib.h>
#include <signal.h>
#include <stdbool.h>

/* Fails with one line if Valgrind, the tool or the program is missing, or if an option would change
 * the tool or where it writes. `program` is NULL if it has yet to be made. */
void launch_check(char *const *options, const char *program);

bool launch_decides(const char *option); /* whether it is such an option */

/* The words and the environment that run `program` with its profiles going to `folder`. Nothing
 * that the program can see differs from run to run. */
GStrv launch_words(char *const *options, char *const *program, const char *folder, bool with_vgdb);
GStrv launch_environment(void);

/* Blocks SIGCHLD and the signals that ask us to stop, so that sigwaitinfo() can take them. One that
 * is ignored, as under nohup, stays so. `before` is the mask for the children. */
void launch_block_signals(sigset_t *blocked, sigset_t *before);

/* How a process ended, from its wait status: "exited with status 3". The caller frees it. */
char *launch_describe_end(int status);

#endif
