/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Telling which routines and source files of different builds are the same ones. Addresses, the
 * executable's name, the folder of the checkout and compilers' suffixes all change from build to
 * build, so none of them counts.
 *
 * Add every profile first. Then equal keys mean the same thing. The caller frees every text. */
#ifndef APROF_ANALYSIS_NAMES_MATCHING_H
#define APROF_ANALYSIS_NAMES_MATCHING_H

#include "analysis/names/names.h"

typedef struct Matching Matching;

Matching *matching_new(void);
void matching_add(Matching *matching, const Profile *profile);
void matching_free(Matching *matching);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Matching, matching_free)

/* A routine's clones share its key. Namesakes in other objects or source files do not. */
char *matching_routine_key(const Matching *matching, const Profile *profile,
                           const Routine *routine);
char *matching_routine_name(const Matching *matching, const Profile *profile,
                            const Routine *routine);
char *matching_file_key(const Matching *matching, const Place *place);

/* Whether the routine cannot be matched: it has an address but no name, and its object was rebuilt.
 * All such routines of one object share a key. */
bool matching_is_blind(const Matching *matching, const Profile *profile, const Routine *routine);
bool routine_is_nameless(const Routine *routine); /* as "libfoo.so+0x1a40" is */

/* The routine's object without its version, as in "libz.so"; "" for the executable, and for a
 * routine with lines in any executable. */
char *matching_object_key(const Profile *profile, const Routine *routine);

/* The line of the routine's own source at which it starts, or NULL. */
const Place *routine_home(const Routine *routine);

#endif
