/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A run's self cost by path of calls, which is what a flame graph shows. */
#ifndef APROF_ANALYSIS_NAMES_CALL_PATHS_H
#define APROF_ANALYSIS_NAMES_CALL_PATHS_H

#include "analysis/names/names.h"

/* Whether every call is in its context. If not, a routine's self cost is still exact, and is shared
 * out among the paths to it as its cost is among its callers. */
bool call_paths_are_exact(const Profile *profile);

/* `routines` goes from the leaf up to the root. `cost` is the leaf's own, and never 0. */
typedef void (*PathVisitor)(void *user, const GPtrArray *routines, uint64_t cost);
void call_paths_each(const Profile *profile, PathVisitor visit, void *user);

#endif
