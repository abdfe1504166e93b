/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reading the FILE... of a command line: profiles, or folders whose *.aprof files are taken.
 * Bad input ends the command through fail(), with the file, the line and the cause.
 * Every list of paths ends with NULL, and every profile returned is normalized. */
#ifndef APROF_CLI_SUPPORT_LOAD_H
#define APROF_CLI_SUPPORT_LOAD_H

#include "analysis/growth/version.h"

/* The *.aprof files in a folder, in order of name; there may be none. */
GStrv load_folder_listing(const char *folder);

/* Which of `paths` is, or holds, the existing `file`, under any name; NULL if none does. */
const char *load_source_of(char *const *paths, const char *file);

/* Keeping the sweep takes memory for each workload. Without it, a version's sweep is empty. */
typedef enum { POOLED_ONLY, WITH_SWEEP } Loading;

/* Reads each file once, and gives older profiles their bins. The version is named after paths[0].
 */
Version load_version(char *const *paths, Loading loading);

/* Adds one more version to compare. Fails unless it measures the same thing as the first. */
void load_next_version(Versions *versions, char *const *paths, Loading loading);

/* Only the pooled profile, as it was stored. Memory follows the size of the result, not the sum of
 * the files. */
Profile *load_pooled(char *const *paths);

/* version_finish(), for a version that was put together in memory. */
void load_finish(Version *version);

#endif
