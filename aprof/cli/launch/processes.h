/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What /proc says of other processes. Any of them may end at any moment, and then the answer is
 * empty or NULL. The caller frees every result. */
#ifndef APROF_CLI_LAUNCH_PROCESSES_H
#define APROF_CLI_LAUNCH_PROCESSES_H

#include "base/list.h"

#include <glib.h>

typedef LIST(GPid) Processes;

bool process_is_alive(GPid process); /* while any of its threads is */
char *process_program(GPid process); /* the name of its executable, without the folder */
GStrv process_words(GPid process);   /* its command line */
GStrv process_environment(GPid process);

/* Those of `roots` that are alive and their living descendants, each after the one that led to it.
 */
Processes processes_with_descendants(const Processes *roots);
Processes process_tree(GPid root); /* the same for one */

bool processes_contain(const Processes *processes, GPid process);

#endif
