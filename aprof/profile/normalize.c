/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Putting a profile in its one canonical order, and summing its totals. */
#include "profile/profile.h"

#define PAIR(Type)                                                                                 \
    const Type *a = *(const Type *const *)first;                                                   \
    const Type *b = *(const Type *const *)second

static int routine_order(const void *first, const void *second)
{
    PAIR(Routine);
    int order = host_text_compare(a->object, b->object);
    order = order ? order : host_text_compare(a->name, b->name);
    return order ? order : compare_numbers(a->offset, b->offset);
}

static int place_order(const void *first, const void *second)
{
    PAIR(Place);
    return a->depth != b->depth ? compare_numbers(a->depth, b->depth) : place_compare(a, b);
}

static int context_depth_order(const void *first, const void *second)
{
    PAIR(Context);
    return compare_numbers(a->depth, b->depth);
}

/* For contexts of one depth, whose parents have their ids. */
static int sibling_order(const void *first, const void *second)
{
    PAIR(Context);
    return a->parent != b->parent ? compare_numbers(a->parent->id, b->parent->id)
                                  : compare_numbers(a->routine->id, b->routine->id);
}

static int context_order(const void *first, const void *second)
{
    PAIR(Context);
    return compare_numbers(a->id, b->id);
}

static int edge_order(const void *first, const void *second)
{
    PAIR(Edge);
    int order = compare_numbers(a->caller->id, b->caller->id);
    order = order ? order : compare_numbers(a->offset, b->offset);
    return order ? order : compare_numbers(a->callee->id, b->callee->id);
}

static int line_order(const void *first, const void *second)
{
    PAIR(LineCost);
    return compare_numbers(a->place->id, b->place->id);
}

static int loop_order(const void *a, const void *b)
{
    return compare_numbers(((const Loop *)a)->offset, ((const Loop *)b)->offset);
}

static int repetition_order(const void *first, const void *second)
{
    PAIR(Repetition);
    int order = compare_numbers(a->offset, b->offset);
    return order ? order
                 : compare_numbers(a->callee ? a->callee->id + 1 : 0,
                                   b->callee ? b->callee->id + 1 : 0);
}

static int warning_order(const void *first, const void *second)
{
    PAIR(Warning);
    int order = compare_numbers(a->workload, b->workload);
    order = order ? order : compare_numbers(a->kind, b->kind);
    return order ? order : host_text_compare(a->text, b->text);
}

static int part_order(const void *first, const void *second)
{
    const Part *a = first, *b = second;
    int order = compare_numbers(b->profile->total_cost, a->profile->total_cost);
    order = order ? order : host_text_compare(a->profile->run.command, b->profile->run.command);
    order = order ? order : compare_numbers(a->call, b->call);
    order = order || !a->call ? order : host_text_compare(a->routine, b->routine);
    return order ? order : compare_numbers(a->digest, b->digest);
}

static void normalize_parts(Profile *profile)
{
    LIST_SORT(profile->parts, part_order);
    size_t kept = 0;
    LIST_EACH (part, profile->parts) {
        if (kept && !part_order(part, &profile->parts.at[kept - 1]))
            profile_free(part->profile);
        else
            profile->parts.at[kept++] = *part;
    }
    profile->parts.count = kept;
}

/* The original aprof's viewer takes a file with contexts to have nothing outside them. */
static void put_in_a_context(Profile *profile, Routine *routine)
{
    if (routine->contexts.count && !routine->outside_context.count)
        return;
    Context *root = profile_context(profile, NULL, routine);
    tuples_add_all(&root->tuples, &routine->outside_context);
    tuples_free(&routine->outside_context);
}

static void normalize_contexts(Profile *profile)
{
    for (size_t i = 0; profile->contexts.count && i < profile->routines.count; i++)
        put_in_a_context(profile, profile->routines.at[i]);
    Context **contexts = profile->contexts.at;
    LIST_SORT(profile->contexts, context_depth_order);
    for (size_t start = 0, end = 0; start < profile->contexts.count;) {
        while (end < profile->contexts.count && contexts[end]->depth == contexts[start]->depth)
            end++;
        host_sort(contexts + start, end - start, sizeof(Context *), sibling_order);
        for (; start < end; start++) {
            contexts[start]->id = start;
            tuples_sort(&contexts[start]->tuples);
        }
    }
}

/* A second copy of the tuples is most of what contexts cost in memory, so it is kept small. */
static void gather_contexts(Routine *routine)
{
    tuples_free(&routine->tuples);
    if (routine->contexts.count == 1) {
        routine->tuples = tuples_view(&routine->contexts.at[0]->tuples);
        return;
    }
    LIST_EACH (context, routine->contexts)
        tuples_add_all(&routine->tuples, &(*context)->tuples);
    tuples_sort(&routine->tuples);
    tuples_trim(&routine->tuples);
}

static int code_order(const void *a, const void *b)
{
    return compare_numbers(((const CodeCost *)a)->offset, ((const CodeCost *)b)->offset);
}

void routine_sort_code(Routine *routine)
{
    size_t kept = 1;
    while (kept < routine->code.count &&
           routine->code.at[kept - 1].offset < routine->code.at[kept].offset)
        kept++;
    if (kept >= routine->code.count)
        return;
    LIST_SORT(routine->code, code_order);
    CodeCost *last = routine->code.at;
    for (size_t i = 1; i < routine->code.count; i++) {
        CodeCost next = routine->code.at[i];
        if (next.offset != last->offset)
            *++last = next;
        else
            *last = (CodeCost){next.offset, add_capped(last->cost, next.cost),
                               add_capped(last->reads, next.reads)};
    }
    routine->code.count = last + 1 - routine->code.at;
}

static void normalize_routine(Routine *routine)
{
    routine_sort_code(routine);
    LIST_SORT(routine->contexts, context_order);
    LIST_SORT(routine->callers, edge_order);
    LIST_SORT(routine->callees, edge_order);
    LIST_SORT(routine->lines, line_order);
    LIST_SORT(routine->repetitions, repetition_order);
    LIST_SORT(routine->loops, loop_order);
    if (routine->contexts.count)
        gather_contexts(routine);
    tuples_sort(&routine->tuples);
    routine->total = tuples_total(&routine->tuples);
}

void profile_normalize(Profile *profile)
{
    LIST_SORT(profile->routines, routine_order);
    for (size_t i = 0; i < profile->routines.count; i++)
        profile->routines.at[i]->id = i;
    LIST_SORT(profile->places, place_order);
    for (size_t i = 0; i < profile->places.count; i++)
        profile->places.at[i]->id = i;
    LIST_SORT(profile->warnings, warning_order);
    normalize_contexts(profile);
    normalize_parts(profile);
    for (CostUnit unit = 0; unit < COST_UNITS; unit++)
        if (profile->measures[unit])
            profile_normalize(profile->measures[unit]);
    profile->total_cost = profile->omitted_cost;
    LIST_EACH (routine, profile->routines) {
        normalize_routine(*routine);
        profile->total_cost = add_capped(profile->total_cost, (*routine)->total.self_sum);
    }
}
