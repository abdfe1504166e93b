/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/output/copies.h"

typedef struct {
    const void *original; /* a routine or place of the catalog, or a context */
    void *copy;
} Copy;

Snapshot snapshot_new(void)
{
    return (Snapshot){.profile = profile_new(), .copies.key_words = 1};
}

Profile *snapshot_end(Snapshot *snapshot)
{
    profile_normalize(snapshot->profile);
    index_free(&snapshot->copies);
    arena_free(&snapshot->arena);
    return snapshot->profile;
}

void **copy_of(Snapshot *snapshot, const void *original)
{
    Copy *copy = index_intern(&snapshot->copies, &snapshot->arena, &original, sizeof *copy);
    return &copy->copy;
}

const Place *copy_place(Snapshot *snapshot, const Place *place)
{
    if (!place)
        return NULL;
    void **copy = copy_of(snapshot, place);
    if (!*copy)
        *copy = (void *)profile_place(snapshot->profile, place->file, place->line, place->function,
                                      copy_place(snapshot, place->parent));
    return *copy;
}

Routine *copy_routine(Snapshot *snapshot, const Routine *routine)
{
    void **copy = copy_of(snapshot, routine);
    if (!*copy) {
        *copy = profile_routine(snapshot->profile, routine->name, routine->path, routine->offset);
        profile_describe_as(snapshot->profile, *copy, routine,
                            copy_place(snapshot, routine->place));
    }
    return *copy;
}

void copy_edge(Snapshot *snapshot, const Routine *caller, const Site *site, const Routine *callee,
               Edge edge)
{
    if (!caller)
        return;
    edge.offset = site ? code_offset(site->code, site->address) : 0;
    edge.place = site ? copy_place(snapshot, site->place) : NULL;
    profile_add_edge(snapshot->profile, copy_routine(snapshot, caller),
                     copy_routine(snapshot, callee), &edge);
}

Routine *owner_of(const Snapshot *snapshot, const CodeRange *code)
{
    const Copy *copy = index_find(&snapshot->copies, &code->owner);
    return copy ? copy->copy : NULL;
}
