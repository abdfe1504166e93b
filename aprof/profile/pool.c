/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "profile/pool.h"

#include "profile/format.h"
#include "profile/measures.h"
#include "profile/parts.h"

/* The records of the other profile, as they are in `into`. Each array is indexed by their id. */
typedef struct {
    Profile *into;
    const Place **places;
    Routine **routines;
    Context **contexts;
} Copies;

static const Place *place_in(const Copies *copies, const Place *place)
{
    if (place && !copies->places[place->id])
        copies->places[place->id] = profile_place(copies->into, place->file, place->line,
                                                  place->function, place_in(copies, place->parent));
    return place ? copies->places[place->id] : NULL;
}

/* An offset in a routine's code, in the object of the routine that it is added as. */
static uint64_t offset_in(const Copies *copies, const Routine *from, uint64_t offset)
{
    return offset ? offset - from->offset + copies->routines[from->id]->offset : 0;
}

static void add_routine(const Copies *copies, const Routine *from, const Routine *as,
                        const Tuples *tuples)
{
    Routine *routine = profile_routine(copies->into, as->name, as->path, as->offset);
    if (as != from &&
        (host_text_compare(as->object, from->object) || as->offset != offset_in_file(from->offset)))
        LIST_PUSH(routine->twin_objects, profile_text(copies->into, from->object));
    copies->routines[from->id] = routine;
    profile_describe_as(copies->into, routine, from, place_in(copies, from->place));
    tuples_add_all(routine_own_tuples(routine), tuples);
    LIST_EACH (line, from->lines)
        profile_add_line(copies->into, routine, place_in(copies, (*line)->place), (*line)->cost,
                         (*line)->reads);
    LIST_EACH (each, from->code)
        LIST_PUSH(routine->code,
                  (CodeCost){offset_in(copies, from, each->offset), each->cost, each->reads});
    routine_sort_code(routine);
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

static Copies copies_new(Profile *into, const Profile *from)
{
    return (Copies){into, host_alloc(from->places.count * sizeof(Place *)),
                    host_alloc(from->routines.count * sizeof(Routine *)),
                    host_alloc(from->contexts.count * sizeof(Context *))};
}

static void copies_free(Copies *copies)
{
    host_free(copies->places);
    host_free(copies->routines);
    host_free(copies->contexts);
}

/* Adds the edges and repetitions of the routines that have been added. */
static void add_calls(const Copies *copies, const Profile *from)
{
    LIST_EACH (routine, from->routines) {
        if (!copies->routines[(*routine)->id])
            continue;
        LIST_EACH (edge, (*routine)->callees)
            if (copies->routines[(*edge)->callee->id])
                add_edge(copies, **edge);
        LIST_EACH (each, (*routine)->repetitions)
            if (!(*each)->callee || copies->routines[(*each)->callee->id])
                add_repetition(copies, **each);
    }
}

Profile *profile_copy(const Profile *original)
{
    Profile *copy = profile_new();
    REQUIRE(profile_pool(copy, original));
    profile_normalize(copy);
    return copy;
}

static bool is_greater(const Profile *a, const Profile *b)
{
    return a->total_cost != b->total_cost ? a->total_cost > b->total_cost
                                          : profile_digest(a) > profile_digest(b);
}

static bool sums_fit(const Profile *into, const Profile *from)
{
    return !into || !from ||
           (into->calls_read + from->calls_read >= from->calls_read &&
            into->cost_read + from->cost_read >= from->cost_read);
}

/* `kept` is normalized if it is a maximum. */
static void pool_measure(Profile **kept, const Profile *measure)
{
    if (*kept && !measure_is_a_maximum(measure->run.cost_unit)) {
        REQUIRE(profile_pool(*kept, measure));
        return;
    }
    size_t runs = measure->runs + (*kept ? (*kept)->runs : 0);
    if (!*kept || is_greater(measure, *kept)) {
        profile_free(*kept);
        *kept = profile_copy(measure);
    }
    (*kept)->runs = runs;
}

bool profile_add_measure(Profile *profile, Profile *measure)
{
    Profile **kept = &profile->measures[measure->run.cost_unit];
    if (!*kept) {
        *kept = measure;
        return true;
    }
    bool fits = sums_fit(*kept, measure);
    if (fits)
        pool_measure(kept, measure);
    profile_free(measure);
    return fits;
}

bool profile_pool(Profile *into, const Profile *from)
{
    return profile_pool_as(into, from, NULL);
}

bool profile_pool_as(Profile *into, const Profile *from, const Routine *const *stand_ins)
{
    bool fits = sums_fit(into, from);
    for (CostUnit unit = 0; unit < COST_UNITS; unit++)
        fits &= sums_fit(into->measures[unit], from->measures[unit]);
    if (!fits)
        return false;
    into->calls_read += from->calls_read;
    into->cost_read += from->cost_read;
    const char *differs = profile_add_run(into, &from->run);
    REQUIRE(!differs);
    into->runs += from->runs - 1;

    into->omitted_cost += from->omitted_cost;

    Copies copies = copies_new(into, from);
    LIST_EACH (place, from->places)
        place_in(&copies, *place);
    LIST_EACH (routine, from->routines) {
        const Routine *as = stand_ins ? stand_ins[(*routine)->id] : NULL;
        add_routine(&copies, *routine, as ? as : *routine, routine_own_tuples(*routine));
    }
    add_calls(&copies, from);
    LIST_EACH (context, from->contexts)
        add_context(&copies, *context);
    LIST_EACH (warning, from->warnings)
        profile_warn(into, **warning);
    LIST_EACH (part, from->parts)
        profile_add_part(into,
                         (Part){part->routine, part->call, .profile = profile_copy(part->profile)});
    for (CostUnit unit = 0; unit < COST_UNITS; unit++)
        if (from->measures[unit])
            pool_measure(&into->measures[unit], from->measures[unit]);
    copies_free(&copies);
    return true;
}

Profile *profile_excerpt(const Profile *from)
{
    enum { LEAST_KEPT = 2000 }; /* one part in so many of the cost, which is less than bins need */
    Profile *excerpt = profile_new();
    profile_add_run(excerpt, &from->run);
    excerpt->omitted_cost = from->omitted_cost;
    Copies copies = copies_new(excerpt, from);
    LIST_EACH (each, from->routines) {
        if ((*each)->total.real_sum > from->total_cost / LEAST_KEPT)
            add_routine(&copies, *each, *each, &(*each)->tuples);
        else
            excerpt->omitted_cost += (*each)->total.self_sum;
    }
    add_calls(&copies, from);
    copies_free(&copies);
    profile_normalize(excerpt);
    return excerpt;
}
