/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The files under the folders that --debug-dir names, by their build ids. Their names and the
 * layout of the folders do not matter. There is one such list in a process. */
#ifndef APROF_CLI_DEBUG_FOLDERS_H
#define APROF_CLI_DEBUG_FOLDERS_H

#include <glib.h>
#include <stdbool.h>

/* `path` may also be a file. Returns whether it holds any with a build id and symbols or lines. */
bool debug_folders_add(const char *path);

const GPtrArray *debug_folders_paths(const char *build); /* or NULL */

/* Tells the tool of the builds that they have lines for, in the folder of a run: see
 * tool/output/roll_call.h. */
void debug_folders_link(const char *run_folder);

/* Where a run's folder has that link, or the tool's copy of the object. The caller frees it. */
char *debug_path_in_run(const char *run_folder, const char *build);

#endif
