/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/names/lookup.h"

#include <math.h>

const Routine *routine_in(const Profile *profile, const Routine *routine)
{
    Routine key = {.name = index_find(&profile->texts, routine->name),
                   .object = index_find(&profile->texts, routine->object),
                   .offset = routine->offset};
    return index_find(&profile->routine_index, &key);
}

static const Place *place_in(const Profile *profile, const Place *place)
{
    Place key = {.file = index_find(&profile->texts, place->file),
                 .line = place->line,
                 .function = place->function ? index_find(&profile->texts, place->function) : NULL,
                 .parent = place->parent ? place_in(profile, place->parent) : NULL};
    return index_find(&profile->place_index, &key);
}

const LineCost *line_in(const Profile *profile, const LineCost *line)
{
    LineCost key = {.routine = routine_in(profile, line->routine),
                    .place = place_in(profile, line->place)};
    return index_find(&profile->line_index, &key);
}

const Edge *edge_in(const Profile *profile, const Edge *edge)
{
    Edge key = {routine_in(profile, edge->caller), routine_in(profile, edge->callee),
                .offset = edge->offset};
    return index_find(&profile->edge_index, &key);
}

const Edge *edge_of(const Profile *profile, const Repetition *repetition)
{
    return index_find(&profile->edge_index,
                      &(Edge){repetition->owner, repetition->callee, .offset = repetition->offset});
}

const Repetition *repetition_of(const Profile *profile, const Edge *edge)
{
    return index_find(&profile->repetition_index,
                      &(Repetition){edge->caller, edge->callee, .offset = edge->offset});
}

const Loop *busiest_loop_in(const Routine *routine, uint64_t head, uint64_t offset)
{
    const Loop *busiest = NULL;
    LIST_EACH (loop, routine->loops)
        if (loop->head <= offset && head <= loop->offset &&
            (!busiest || loop_rounds(loop) > loop_rounds(busiest)))
            busiest = loop;
    return busiest;
}

double pooled_rounds(const Routine *routine, const Loop *loop)
{
    return (double)loop_rounds(loop) * (double)routine->total.self_sum /
           fmax(1, (double)routine->loop_weight);
}

bool places_are_near(const Place *a, const Place *b, uint64_t lines)
{
    while (a && b && (a->depth != b->depth || a->parent != b->parent)) {
        bool a_is_deeper = a->depth >= b->depth, b_is_deeper = b->depth >= a->depth;
        a = a_is_deeper ? a->parent : a;
        b = b_is_deeper ? b->parent : b;
    }
    return !a || !b ||
           (a->file == b->file && a->line <= b->line + lines && b->line <= a->line + lines);
}

bool reaches(const Routine *start, const Routine *routine, double cost)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_ptr_array_add(queue, (void *)start);
    for (size_t i = 0; i < queue->len; i++)
        LIST_EACH (edge, ((const Routine *)queue->pdata[i])->callees)
            if ((double)(*edge)->totals.cost >= cost &&
                g_hash_table_add(seen, (void *)(*edge)->callee))
                g_ptr_array_add(queue, (void *)(*edge)->callee);
    return start == routine || g_hash_table_contains(seen, routine);
}
