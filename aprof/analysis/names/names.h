/* Routines' names: their plain form, and the patterns by which users pick routines.
 *
 * A pattern is tried as each of these, and the first that matches any routine decides:
 *   a full name or a mangled symbol      int ns::f<int>(char*) [clone .isra.0]
 *   a plain name, or its last parts      ns::f, or f
 *   a short name, as tables show it
 *   a glob with * and ? over either      ns::*
 *   any of those, then @WHERE            f@libfoo.so, f@parse.c, f@parse.c:30 or f@0x1a40
 * The caller frees every result; arrays hold `const Routine *`. */
#ifndef APROF_ANALYSIS_NAMES_NAMES_H
#define APROF_ANALYSIS_NAMES_NAMES_H

#include "profile/profile.h"

#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profile, profile_free)

/* Without return type, template arguments, parameters, clone suffix, symbol version or hash. */
char *name_plain(const char *name);

/* For tables: a long name is made plain, and if need be loses its outer scopes. */
char *name_short(const char *name);
char *name_bare(const char *name); /* for sentences: both plain and short, in valid UTF-8 */

GPtrArray *routines_matching(const Profile *profile, const char *pattern);  /* costliest first */
GPtrArray *routines_inlining(const Profile *profile, const char *function); /* costliest first */
GPtrArray *routines_resembling(const Profile *profile, const char *pattern, size_t most);

/* A short pattern that matches this routine alone. */
char *routine_pattern(const Profile *profile, const Routine *routine);

/* For sorting an array of routines: the greatest cumulative cost first. */
int routine_costlier_first(const void *a, const void *b);

/* The last part of a path; not a copy. */
const char *file_name(const char *path);

#endif
