/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The syntax of demangled C++ and Rust names. The tool and the command both match users' patterns
 * against names without it. */
#ifndef APROF_PROFILE_NAME_SYNTAX_H
#define APROF_PROFILE_NAME_SYNTAX_H

#include "base/host.h"

/* Writes the name without its return type, template arguments and parameters into `plain`, which
 * must have room for the whole name, and returns that. A name of any other form, as Go's and a
 * region's are, keeps all its parts. */
char *name_without_syntax(const char *name, char *plain);

/* From 0 for unrelated texts to nearly 1 for those that differ only in letter case. */
double name_resemblance(const char *pattern, const char *name);

/* Past the bracket that closes the one at `start`; the end of the text if none does. */
const char *name_skip_brackets(const char *start);

#endif
