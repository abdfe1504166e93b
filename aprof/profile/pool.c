/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "profile/pool.h"

/* The records of the other profile, as they are in `into`. Each array is indexed by their id. */
typedef struct {
    Profile *into;
    const Place **places;
    Routine **routines;
    Context **contexts;
} Copies;

static const Place *place_in(const Copies *copies, const Place *place)
{
    return place ? copies->places[place->id] : NULL;
}

/* An offset in a routine's code, in the object of the routine that it is added as. */
static uint64_t offset_in(const Copies *copies, const Routine *from, uint64_t offset)
{
    return offset ? offset - from->offset + copies->routines[from->id]->offset : 0;
}

static void add_routine(const Copies *copies, Routine *from, const Routine *as)
{
    Routine *routine = profile_routine(copies->into, as->name, as->path, as->offset);
    if (as != from)
        LIST_PUSH(routine->twin_objects, profile_text(copies->into, from->object));
    copies->routines[from->id] = routine;
    profile_describe(copies->into, routine, from->kind, from->mangled,
                     place_in(copies, from->place));
    tuples_add_all(routine_own_tuples(routine), routine_own_tuples(from));
    LIST_EACH (line, from->lines)
        profile_add_line(copies->into, routine, place_in(copies, (*line)->place), (*line)->cost,
                         (*line)->reads);
    LIST_EACH (each, from->loops) {
        Loop loop = *each;
        loop.place = place_in(copies, loop.place);
        loop.offset = offset_in(copies, from, loop.offset);
        loop.head = offset_in(copies, from, loop.head);
        routine_add_loop(routine, from->loop_weight, &loop);
    }
}

static void add_edge(const Copies *copies, Edge edge)
{
    edge.place = place_in(copies, edge.place);
    edge.offset = offset_in(copies, edge.caller, edge.offset);
    profile_add_edge(copies->into, copies->routines[edge.caller->id],
                     copies->routines[edge.callee->id], &edge);
}

static void add_repetition(const Copies *copies, Repetition repetition)
{
    repetition.place = place_in(copies, repetition.place);
    repetition.offset = offset_in(copies, repetition.owner, repetition.offset);
    repetition.head = offset_in(copies, repetition.owner, repetition.head);
    profile_add_repetition(copies->into, copies->routines[repetition.owner->id],
                           repetition.callee ? copies->routines[repetition.callee->id] : NULL,
                           &repetition);
}

static void add_context(const Copies *copies, const Context *from)
{
    const Context *parent = from->parent ? copies->contexts[from->parent->id] : NULL;
    Context *context = profile_context(copies->into, parent, copies->routines[from->routine->id]);
    copies->contexts[from->id] = context;
    tuples_add_all(&context->tuples, &from->tuples);
}

bool profile_pool(Profile *into, const Profile *from)
{
    return profile_pool_as(into, from, NULL);
}

bool profile_pool_as(Profile *into, const Profile *from, const Routine *const *stand_ins)
{
    uint64_t calls, cost;
    if (__builtin_add_overflow(into->calls_read, from->calls_read, &calls) ||
        __builtin_add_overflow(into->cost_read, from->cost_read, &cost))
        return false;
    into->calls_read = calls;
    into->cost_read = cost;
    const char *differs = profile_add_run(into, &from->run);
    REQUIRE(!differs);
    into->runs += from->runs - 1;

    Copies copies = {into, host_alloc(from->places.count * sizeof(Place *)),
                     host_alloc(from->routines.count * sizeof(Routine *)),
                     host_alloc(from->contexts.count * sizeof(Context *))};
    LIST_EACH (each, from->places) {
        const Place *place = *each;
        copies.places[place->id] = profile_place(into, place->file, place->line, place->function,
                                                 place_in(&copies, place->parent));
    }
    LIST_EACH (routine, from->routines) {
        const Routine *as = stand_ins ? stand_ins[(*routine)->id] : NULL;
        add_routine(&copies, *routine, as ? as : *routine);
    }
    LIST_EACH (routine, from->routines) {
        LIST_EACH (edge, (*routine)->callees)
            add_edge(&copies, **edge);
        LIST_EACH (repetition, (*routine)->repetitions)
            add_repetition(&copies, **repetition);
    }
    LIST_EACH (context, from->contexts)
        add_context(&copies, *context);
    LIST_EACH (warning, from->warnings)
        profile_warn(into, **warning);
    host_free(copies.places);
    host_free(copies.routines);
    host_free(copies.contexts);
    return true;
}
