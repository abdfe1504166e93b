/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tells the user's own code from that of the system: the loader, the C library, the standard
 * libraries of C++ and Rust, and installed headers. Reports lead with the user's. */
#ifndef APROF_ANALYSIS_NAMES_USERS_CODE_H
#define APROF_ANALYSIS_NAMES_USERS_CODE_H

#include "analysis/names/names.h"

enum { LONGEST_WALK = 256 }; /* steps along the call graph, so that a walk ends on any graph */

/* The edge from another routine that brings the most cost, or NULL. */
const Edge *costliest_caller(const Routine *routine);

bool is_loader(const Routine *routine);
bool is_distributed(const Routine *routine); /* its file is where the system's packages go */
bool is_in_c_library(const Routine *routine);
bool is_standard(
    const Routine *routine); /* of the standard library of C, C++ or Rust; or under a script */

/* Whether it is native code that a script's line has called. It stands for all that it calls. */
bool is_under_script(const Routine *routine);

bool profile_has_script(const Profile *profile);

static inline bool is_in_script(const Routine *routine)
{
    return routine->form || is_under_script(routine);
}

bool is_allocator(const Routine *routine); /* malloc, new, or a wrapper that is named like one */

/* As name_as_called(), but memcpy and memmove are one routine in the C library. */
char *name_in_a_sentence(const Routine *routine);

/* Whether the routine is the user's own. `has_lines` is what program_has_lines() says. */
bool is_users(const Routine *routine, bool has_lines);
bool program_has_lines(const Profile *profile);

/* The set of routines that only lead to main or to a thread's function, and the loader's inner
 * ones; in a script, also the inner ones of its libraries. They would head every table. The caller
 * frees it. */
GHashTable *start_up_routines(const Profile *profile);

/* In a chain of inlined calls, the innermost line of the user's own source. If there is none, the
 * innermost outside the standard library; or else the routine's own line. */
const Place *place_for_user(const Place *place);

#endif
