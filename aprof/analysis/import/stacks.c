/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/import/stacks.h"

#include "profile/format.h"

#include <string.h>

enum { MOST_FRAMES = FORMAT_MAX_CONTEXT_DEPTH - 1 };

typedef struct {
    Context *context;
    uint64_t all, self;

} Tally;

struct Sampler {
    Profile *profile;
    Arena arena;
    Index tallies;
    GHashTable *on_path; /* from a routine to its context in the stack at hand */
    uint64_t cost;
};

Sampler *sampler_new(Profile *profile)
{
    Sampler *sampler = g_new(Sampler, 1);
    *sampler = (Sampler){profile, .tallies.key_words = 1, .on_path = g_hash_table_new(NULL, NULL)};
    return sampler;
}

RoutineKind kind_of_object(const char *object)
{
    const char *name = file_name(object);
    return *object == '[' || g_str_has_suffix(name, ".so") || strstr(name, ".so.")
               ? ROUTINE_LIBRARY
               : ROUTINE_PROGRAM;
}

/* The place of a routine's frame and those inlined into it, which lie before it. Inlined code
 * needs one even without a line, so there the object stands in for the file. */
static const Place *place_of(Profile *profile, const StackFrame *outer, size_t inlined)
{
    const Place *place = NULL;
    for (size_t i = 0; i <= inlined && (inlined || outer->file); i++) {
        const StackFrame *frame = outer - i;
        place = profile_place(profile, frame->file ? frame->file : outer->object, frame->line,
                              i ? frame->name : NULL, place);
    }
    return place;
}

static Tally *tally_of(Sampler *sampler, Context *context)
{
    return index_intern(&sampler->tallies, &sampler->arena, &context, sizeof(Tally));
}

const char *sampler_add(Sampler *sampler, const StackFrames *frames, uint64_t cost)
{
    Profile *profile = sampler->profile;
    if (frames->count > MOST_FRAMES)
        return "the stack is deeper than the limit of 100,000";
    if (__builtin_add_overflow(sampler->cost, cost, &sampler->cost))
        return "the costs add up to more than the limit of 64 bits";
    g_hash_table_remove_all(sampler->on_path);
    Context *context = NULL;
    Routine *caller = NULL;
    const Place *place = NULL;
    for (size_t left = frames->count, inlined; left; left -= inlined + 1) {
        const StackFrame *frame = &frames->at[left - 1];
        for (inlined = 0; inlined + 1 < left && (frame - inlined - 1)->is_inlined;)
            if (++inlined + 1 >= FORMAT_MAX_INLINE_DEPTH)
                return "inlined functions nest deeper than the limit of 1,000";
        Routine *routine = profile_routine(profile, frame->name, frame->object, 0);
        Context *known = g_hash_table_lookup(sampler->on_path, routine);
        if (caller)
            profile_add_edge(profile, caller, routine,
                             &(Edge){.offset = place ? place_outermost(place)->line : 0,
                                     .place = place,
                                     .totals.cost = known ? 0 : cost});
        context = known ? known : profile_context(profile, context, routine);
        g_hash_table_insert(sampler->on_path, routine, context);
        tally_of(sampler, context)->all += known ? 0 : cost;
        place = place_of(profile, frame, inlined);
        profile_describe(profile, routine, kind_of_object(frame->object), NULL,
                         frame->line ? place_outermost(place) : NULL);
        caller = routine;
    }
    tally_of(sampler, context)->self += cost;
    if (place)
        profile_add_line(profile, caller, place, cost, 0);
    return NULL;
}

void sampler_end(Sampler *sampler)
{
    INDEX_EACH (Tally, tally, sampler->tallies) {
        Tuple tuple = tuple_empty(0);
        tuple_count(&tuple, tally->all, tally->self, tally->all);
        tuples_add(&tally->context->tuples, &tuple);
    }
    INDEX_EACH (Edge, edge, sampler->profile->edge_index)
        edge->totals.calls = 1;
    index_free(&sampler->tallies);
    arena_free(&sampler->arena);
    g_hash_table_unref(sampler->on_path);
    g_free(sampler);
}
