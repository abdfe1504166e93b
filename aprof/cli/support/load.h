/* Reading the FILE... of a command line: profiles, or folders whose *.aprof files are taken.
 * Bad input ends the command through fail(), with the file, the line and the cause.
 * Every list of paths ends with NULL, and every profile returned is normalized. */
#ifndef APROF_CLI_SUPPORT_LOAD_H
#define APROF_CLI_SUPPORT_LOAD_H

#include "analysis/growth/sweep.h"

/* The *.aprof files in a folder, in order of name; there may be none. */
GStrv load_folder_listing(const char *folder);

/* The one of `paths` through which the existing `file` would be read, by any name; or NULL. */
const char *load_source_of(char *const *paths, const char *file);

/* Pools them all. Memory follows the result, not the sum of the files. */
Profile *load_pooled(char *const *paths);
Profile *load_one(const char *path); /* one file or folder */

/* Pools them by workload, leaving out those that have none. The sweep is empty unless there are
 * at least two workloads. */
Sweep *load_sweep(char *const *paths);

/* Fails, naming both files, unless the profiles measure the same thing. */
void load_require_comparable(const Profile *a, const char *a_path, const Profile *b,
                             const char *b_path);

#endif
