/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the symbols and the debug information of one build of an object: in the file itself, under
 * --debug-dir, in a debug package, or where its .gnu_debuglink says. A file of another build is
 * never used, and nothing is downloaded. */
#ifndef APROF_CLI_DEBUG_DEBUG_INFO_H
#define APROF_CLI_DEBUG_DEBUG_INFO_H

#include "cli/debug/elf_file.h"
#include "cli/debug/lines.h"
#include "cli/debug/symbols.h"

typedef struct {
    Symbols symbols; /* empty if none were found */
    Lines *lines;    /* or NULL */
    bool is_found;   /* some file is of this build, though it may have neither */
    GPtrArray *files;
    Dwarf *dwarf, *common; /* the second is what dwz has moved out of the first */
} DebugInfo;

/* `path` is where the object was when it ran. `run_folder` may be NULL. */
DebugInfo *debug_info_find(const char *path, const char *build, const char *run_folder);
void debug_info_free(DebugInfo *info);

#endif
