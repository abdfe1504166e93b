/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Gives the routines that have a `build` their lines, and names to the nameless among them. What is
 * read of an object is kept for the next profiles, as those of a run's other processes. */
#ifndef APROF_CLI_DEBUG_RESOLVE_H
#define APROF_CLI_DEBUG_RESOLVE_H

#include "cli/debug/debug_info.h"

/* Does the parts and measures too. The profile need not be normalized, and is not afterwards.
 * `run_folder` is where its file was. Routines whose lines are not found stay as they are. */
void resolve_profile(Profile *profile, const char *run_folder);

/* As debug_info_find(). The result lasts until the next resolve_profile(). */
DebugInfo *resolve_object(const char *path, const char *build, const char *run_folder);

#endif
