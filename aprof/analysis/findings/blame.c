/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/findings/blame.h"

#include <string.h>

const Edge *costliest_caller(const Routine *routine)
{
    const Edge *costliest = NULL;
    LIST_EACH (edge, routine->callers)
        if ((*edge)->caller != routine &&
            (!costliest || (*edge)->totals.cost > costliest->totals.cost))
            costliest = *edge;
    return costliest;
}

CallTotals totals_into(const Routine *routine)
{
    CallTotals sum = {0};
    LIST_EACH (edge, routine->callers) {
        if ((*edge)->caller != routine && (*edge)->totals.cost) {
            sum.calls = add_capped(sum.calls, (*edge)->totals.calls);
            sum.size_sum = add_capped(sum.size_sum, (*edge)->totals.size_sum);
        }
    }
    if (!sum.calls) {
        sum.calls = MAX(routine->total.calls, 1);
        LIST_EACH (tuple, routine->tuples)
            sum.size_sum = add_capped(sum.size_sum, tuple->size * tuple->calls);
    }
    return sum;
}

bool is_one_big_call(const Routine *routine)
{
    return routine->total.max >= routine->total.real_sum / LOOP_FACTOR;
}

bool caller_repeats(const Edge *edge)
{
    const Edge *above = costliest_caller(edge->caller);
    return !above || is_one_big_call(edge->caller) ||
           above->totals.calls <= edge->totals.calls / LOOP_FACTOR;
}

bool is_recursive(const Routine *routine)
{
    return routine->total.sum > routine->total.real_sum;
}

static bool reaches(const Routine *from, const Routine *target)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_ptr_array_add(queue, (void *)from);
    for (size_t i = 0; i < queue->len; i++)
        LIST_EACH (edge, ((const Routine *)queue->pdata[i])->callees)
            if (is_recursive((*edge)->callee) && g_hash_table_add(seen, (void *)(*edge)->callee))
                g_ptr_array_add(queue, (void *)(*edge)->callee);
    return g_hash_table_contains(seen, target);
}

const Routine *recursion_head(const Routine *routine)
{
    for (int step = 0; step < LONGEST_WALK && is_recursive(routine); step++) {
        const Edge *above = costliest_caller(routine);
        if (!above || above->caller->total.real_sum <= routine->total.real_sum ||
            !reaches(routine, above->caller))
            break;
        routine = above->caller;
    }
    return routine;
}

static bool is_made_for_each_item(const Edge *edge)
{
    return edge->totals.calls / LOOP_FACTOR > edge->caller->total.calls;
}

/* A helper that a routine calls for each item, such as a comparison, is part of its own work. */
static uint64_t own_work(const Routine *routine)
{
    uint64_t cost = routine->total.self_sum;
    LIST_EACH (edge, routine->callees)
        if ((*edge)->callee != routine && is_made_for_each_item(*edge))
            cost = add_capped(cost, (*edge)->totals.cost);
    return cost;
}

/* The call by which the callee hands on most of its input, about once a call; or NULL. */
static const Edge *handed_on(const Edge *edge)
{
    enum { LEAST_PART = 4 }; /* of the input and of the cost: wrappers keep some of both */
    const Routine *routine = edge->callee;
    uint64_t own = own_work(routine);
    const Edge *costliest = NULL;
    LIST_EACH (each, routine->callees) {
        const CallTotals *totals = &(*each)->totals;
        if ((*each)->callee != routine && !is_made_for_each_item(*each) &&
            totals->size_max >= edge->totals.size_max / LEAST_PART &&
            totals->cost >= own / LEAST_PART &&
            totals->cost >= edge->totals.cost / LEAST_PART / LEAST_PART &&
            (!costliest || totals->cost > costliest->totals.cost))
            costliest = *each;
    }
    return costliest;
}

const Routine *landing_of(const Edge *edge)
{
    const Edge *next = edge;
    for (int step = 0; step < LONGEST_WALK && (next = handed_on(edge)); step++)
        edge = next;
    return edge->callee;
}

bool finding_contains(const Finding *outer, const Finding *inner)
{
    const Routine *routine = finding_owner(inner);
    const Edge *edge = NULL;
    for (int step = 0; step < LONGEST_WALK && (edge = costliest_caller(routine)); step++) {
        routine = edge->caller;
        if (routine == finding_owner(outer))
            return outer->kind == FINDING_CURVE || edge == outer->edge ||
                   (!outer->edge && is_recursive(routine));
    }
    return false;
}

bool is_loader(const Routine *routine)
{
    return g_str_has_prefix(routine->object, "ld-linux") ||
           g_str_has_prefix(routine->object, "ld-musl");
}

/* The last routine of a runtime before main or a thread's own function; a stripped program has no
 * main to go by. */
static bool starts_users_code(const Routine *routine)
{
    return g_str_has_prefix(routine->name, "__libc_start_") ||
           g_str_equal(routine->name, "start_thread") ||
           strstr(routine->name, "::__rust_begin_short_backtrace");
}

/* The loader's root and the routines that it calls are not, so they still show its whole cost. */
static bool is_inside_loader(const Routine *routine)
{
    const Edge *edge = is_loader(routine) ? costliest_caller(routine) : NULL;
    return edge && is_loader(edge->caller) && costliest_caller(edge->caller);
}

static void add_if_slight(GHashTable *routines, const Profile *profile, const Routine *routine)
{
    static const double MOST_SELF_SHARE = 0.05; /* whatever does this much itself is of interest */
    if ((double)routine->total.self_sum < MOST_SELF_SHARE * (double)profile->total_cost)
        g_hash_table_add(routines, (void *)routine);
}

GHashTable *start_up_routines(const Profile *profile)
{
    GHashTable *routines = g_hash_table_new(NULL, NULL);
    LIST_EACH (each, profile->routines) {
        bool is_last = starts_users_code(*each);
        if (is_last || is_inside_loader(*each))
            add_if_slight(routines, profile, *each);
        const Edge *edge =
            is_last || g_str_equal((*each)->name, "main") ? costliest_caller(*each) : NULL;
        for (int step = 0; edge && step < LONGEST_WALK;
             step++, edge = costliest_caller(edge->caller))
            add_if_slight(routines, profile, edge->caller);
    }
    return routines;
}

/* Headers and libraries that come with the system or the compiler. */
static bool is_system_source(const char *file)
{
    static const char *const marks[] = {"/usr/include/", "/usr/lib/",       "/usr/local/include/",
                                        "/include/c++/", "/rustc/",         "/usr/src/rustc",
                                        "/rust/deps/",   "cargo/registry/", "/lib/rustlib/"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (strstr(file, marks[i]))
            return true;
    return g_str_has_prefix(file, "library/");
}

const Place *place_for_user(const Place *place)
{
    while (place && place->parent && is_system_source(place->file))
        place = place->parent;
    return place;
}

static bool ends_in_users_source(const Place *place)
{
    place = place_outermost(place);
    return place && !is_system_source(place->file);
}

/* Either may be inlined code that the debug information does not trace back to the routine. */
static bool has_users_lines(const Routine *routine)
{
    return routine->kind == ROUTINE_PROGRAM &&
           (ends_in_users_source(routine->place) ||
            (routine->lines.count && ends_in_users_source(routine->lines.at[0]->place)));
}

/* If the program has lines, its routines without any came from a static library. If it has none,
 * only the name tells a standard library's template from the user's code. */
static bool is_users(const Routine *routine, bool program_has_lines)
{
    static const char *const standard[] = {"std::",  "__gnu_cxx::", "core::",   "alloc::",
                                           "<std::", "<core::",     "<alloc::", "hashbrown::"};
    if (routine->kind != ROUTINE_PROGRAM)
        return routine->kind == ROUTINE_REGION;
    if (program_has_lines || routine->place)
        return has_users_lines(routine);
    g_autofree char *plain = name_plain(routine->name);
    for (size_t i = 0; i < COUNT_OF(standard); i++)
        if (g_str_has_prefix(plain, standard[i]))
            return false;
    return true;
}

/* By the user's line, so that all that is inlined at one line counts together. */
static const Place *costliest_line(const Routine *routine)
{
    g_autoptr(GHashTable) costs = g_hash_table_new(NULL, NULL);
    const Place *costliest = NULL;
    size_t most = 0;
    LIST_EACH (line, routine->lines) {
        const Place *place = place_for_user((*line)->place);
        size_t cost =
            add_capped(GPOINTER_TO_SIZE(g_hash_table_lookup(costs, place)), (*line)->cost);
        g_hash_table_insert(costs, (void *)place, GSIZE_TO_POINTER(cost));
        if (cost > most && place->line) {
            most = cost;
            costliest = place;
        }
    }
    return costliest;
}

void finding_locate(Finding *finding, const Profile *profile)
{
    bool has_lines = false;
    LIST_EACH (routine, profile->routines)
        has_lines = has_lines || has_users_lines(*routine);
    if (finding->edge)
        finding->place = place_for_user(finding->edge->place);
    else if (!finding->place)
        finding->place = costliest_line(finding->routine);

    const Routine *routine = finding_owner(finding);
    const Edge *edge = NULL;
    for (int step = 0; routine && !is_users(routine, has_lines); step++) {
        edge = step < LONGEST_WALK ? costliest_caller(routine) : NULL;
        routine = edge ? edge->caller : NULL;
    }
    finding->entry = routine;
    finding->entry_edge = edge;

    edge = finding->edge;
    for (int step = 0; step < LONGEST_WALK && edge && is_users(edge->callee, has_lines); step++) {
        edge = edge->callee == finding->routine ? NULL : handed_on(edge);
        finding->exit_edge = edge;
    }
    if (!edge)
        finding->inner_place = finding->edge && is_users(finding->routine, has_lines)
                                   ? costliest_line(finding->routine)
                                   : NULL;
}
