/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Collecting what a program's processes wrote, and which of them wrote nothing. The tool's side of
 * that is tool/output/roll_call.h. */
#ifndef APROF_CLI_LAUNCH_COLLECT_H
#define APROF_CLI_LAUNCH_COLLECT_H

#include "analysis/names/names.h"
#include "cli/launch/processes.h"

#define STILL_RUNNING "The program was still running; this is its profile so far."

/* A new scratch folder for one run's profiles. A process that has it open can write there whichever
 * user it becomes, and no other user can reach it. The caller frees the name. */
char *collect_folder(void);
void collect_remove(const char *folder); /* before the command ends, which would do it too */

/* The profiles in `folder`, pooled and named after `program`, with a warning for each that is
 * missing; or NULL if there are none. `first` is the process that we started. */
Profile *collect_profiles(const char *folder, char *const *program, GPid first);

/* The same while the run goes on, and with a warning that says so. If `only` is given, it takes
 * those processes alone. `program` may be NULL. */
Profile *collect_so_far(const char *folder, char *const *program, const Processes *only);

Processes collect_living(const char *folder); /* those that have yet to write */

void collect_excuse(const char *folder, GPid process); /* it has dumped, and is to be killed */

/* Removes all that the processes have written; if `only` is NULL, all that any has. */
void collect_forget(const char *folder, const Processes *only);

/* Removes the pipes to vgdb that the run's processes could not remove, being killed. */
void collect_vgdb_pipes(const char *folder);

#endif
