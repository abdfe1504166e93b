/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reading the FILE... of a command line: profiles, or folders whose *.aprof files are taken.
 * Bad input ends the command through fail(), with the file, the line and the cause.
 * Where files are pooled, each that shows something by itself becomes a part of the pool.
 * Every list of paths ends with NULL, and every profile returned is normalized. */
#ifndef APROF_CLI_SUPPORT_LOAD_H
#define APROF_CLI_SUPPORT_LOAD_H

#include "analysis/growth/measures.h"
#include "render/formats/table.h"

/* The *.aprof files in a folder, in order of name; there may be none. */
GStrv load_folder_listing(const char *folder);

/* In the --out-dir of aprof stretch, each shape's sweep has a folder. They count from 1. Any other
 * path has none. */
char *load_folder_of_shape(const char *out_dir, size_t number);
GStrv load_folders_of_shapes(const char *out_dir);

/* Which of `paths` is, or holds, the existing `file`, under any name; NULL if none does. */
const char *load_source_of(char *const *paths, const char *file);

bool load_may_replace(const char *file); /* as profile_may_replace() */

/* Flags. */
typedef enum {
    POOLED_ONLY = 0,
    WITH_SWEEP = 1,    /* which takes memory for each workload; without it, the sweep is empty */
    TWINS_APART = 2,   /* see twins.h */
    SHOWS_WARNINGS = 4 /* the command's own output has the profile's warnings, so stderr need not */
} Loading;

Loading loading_for_report(Format format); /* with the sweep */

/* Reads each file once, gives older profiles their bins, and joins twins. The version is named
 * after paths[0]. */
Version load_version(char *const *paths, Loading loading);

/* Adds one more version to compare. Fails unless it measures the same thing as the first. If any
 * was made with --input-sizes=no, all are taken as if they were. */
void load_next_version(Versions *versions, char *const *paths, Loading loading);

/* Only the pooled profile, as it is to be stored. Memory follows the size of the result, not the
 * sum of the files. */
Profile *load_pooled(char *const *paths);

/* Fails unless all its runs have the measure, which may be ANY_MEASURE. The second also selects it.
 */
void load_require_measure(const Version *version, CostUnit measure);
void load_select_measure(Version *version, CostUnit measure);

void load_warn_of_blind_gate(const Version *version); /* if it is one run without sizes */

void load_tell_warnings(const Profile *profile); /* on stderr */

/* Makes a version that was put together in memory what load_version() would give. */
void load_finish(Version *version, Loading loading);

#endif
