/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Routines' names in shorter forms, for tables and sentences. The caller frees each name. */
#ifndef APROF_ANALYSIS_NAMES_NAMES_H
#define APROF_ANALYSIS_NAMES_NAMES_H

#include "profile/profile.h"

#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profile, profile_free)

/* Without clone suffixes, symbol version or Rust's hashes. Unlike name_plain(), it keeps overloads
 * and the instances of a template apart. */
char *name_across_builds(const char *name);

/* Also without the return type, template arguments and parameters of C++ and Rust. A name of any
 * other form, as Go's and a region's are, keeps all its parts. It is never empty. */
char *name_plain(const char *name);

/* For tables: a long name is made plain, and if need be loses its outer scopes. */
char *name_short(const char *name);
char *name_bare(const char *name); /* for sentences: both plain and short, in valid UTF-8 */

/* A routine of the C library as its caller wrote it: __isoc99_sscanf and __strlen_avx2 are sscanf
 * and strlen. For any other, name_bare(). */
char *name_as_called(const Routine *routine);

/* For sorting an array of routines: the greatest cumulative cost first. */
int routine_costlier_first(const void *a, const void *b);

/* The last part of a path; not a copy. */
const char *file_name(const char *path);

#endif
