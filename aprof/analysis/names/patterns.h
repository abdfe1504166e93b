/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The patterns by which users pick routines, as in --routine.
 *
 * A pattern is tried as each of these, and the first that matches any routine decides:
 *   a full name or a mangled symbol      int ns::f<int>(char*) [clone .isra.0]
 *   a plain name, or its last parts      ns::f, or f
 *   a short name, as tables show it
 *   a glob over the full or plain name   ns::*
 *   any of those, then @WHERE            f@libfoo.so, f@parse.c, f@parse.c:30 or f@0x1a40
 * The caller frees every result; arrays hold `const Routine *`. */
#ifndef APROF_ANALYSIS_NAMES_PATTERNS_H
#define APROF_ANALYSIS_NAMES_PATTERNS_H

#include "analysis/names/names.h"

GPtrArray *routines_matching(const Profile *profile, const char *pattern);  /* costliest first */
GPtrArray *routines_inlining(const Profile *profile, const char *function); /* costliest first */
GPtrArray *routines_resembling(const Profile *profile, const char *pattern, size_t most);

/* Whether any inlined function on the way to the place has that plain name, or fits that glob. */
bool place_is_inlined_in(const Place *place, const char *pattern);

/* A short pattern that matches this routine alone. */
char *routine_pattern(const Profile *profile, const Routine *routine);

#endif
