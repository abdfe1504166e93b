/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A profile that is being filled from the live state, with its own copies of the catalog's routines
 * and places. */
#ifndef APROF_TOOL_OUTPUT_COPIES_H
#define APROF_TOOL_OUTPUT_COPIES_H

#include "engine/live_profile.h"
#include "tool/code/sites.h"

typedef struct {
    Profile *profile;
    Arena arena;
    Index copies;
} Snapshot;

Snapshot snapshot_new(void);
Profile *snapshot_end(Snapshot *snapshot); /* returns the profile, normalized */

/* Where the copy of a routine, a place or a context is kept; it is NULL at first. */
void **copy_of(Snapshot *snapshot, const void *original);

const Place *copy_place(Snapshot *snapshot, const Place *place);
Routine *copy_routine(Snapshot *snapshot, const Routine *routine);

/* Does nothing without a caller. `site` may be NULL. */
void copy_edge(Snapshot *snapshot, const Routine *caller, const Site *site, const Routine *callee,
               Edge edge);

/* The profile's routine that ran the code range, or NULL if it has no calls. */
Routine *owner_of(const Snapshot *snapshot, const CodeRange *code);

#endif
