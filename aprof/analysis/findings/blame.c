/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/findings/blame.h"

#include "analysis/findings/lines.h"
#include "analysis/findings/thresholds.h"
#include "analysis/names/users_code.h"
#include "profile/measures.h"

#include <math.h>

/* A dispatcher is called often too, but a few of its calls hold most of its cost. */
static bool is_for_each_item(const Evidence *evidence, const Edge *edge, const Edge *from)
{
    double many = MANY * (double)from->totals.calls, calls = 0, cost = 0;
    if ((double)edge->totals.calls < many)
        return false;
    const Repetition *repetition = repetition_of(evidence->profile, edge);
    for (size_t i = repetition ? repetition->bin_count : 0; i-- && calls * 2 < many;) {
        if (cost >= MOST * (double)edge->totals.cost)
            return false;
        calls += (double)repetition->bins[i].count;
        cost += (double)repetition->bins[i].cost;
    }
    return true;
}

/* ---- Down, to the scan. */

/* A routine's own work includes the helpers that it calls for each item, such as comparisons. */
static double own_work(const Evidence *evidence, const Edge *into)
{
    double work = cost_to_blame(evidence, into->callee, NULL);
    LIST_EACH (edge, into->callee->callees)
        work += is_for_each_item(evidence, *edge, into) ? (double)(*edge)->totals.cost : 0;
    return work;
}

/* The edges from the cause's own down to the routine that does most of its work, last first. They
 * each carry `part` of the cost; if that leads to little work, the cost takes many paths. */
static GPtrArray *path_to_scan(const Evidence *evidence, const Suspect *cause, double part)
{
    g_autoptr(GHashTable) reached_by = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    const Edge *scan = cause->finding.edge;
    double own = evidence->along(evidence, cause, scan), most = 0; /* a recursive edge has none */
    double cost = own ? fmin(cause->finding.cost, own) : cause->finding.cost;
    g_ptr_array_add(queue, (void *)scan);
    g_hash_table_insert(reached_by, (void *)scan->callee, NULL);
    for (size_t i = 0; i < queue->len; i++) {
        const Edge *into = queue->pdata[i];
        LIST_EACH (each, into->callee->callees) {
            const Edge *edge = *each;
            if (!g_hash_table_contains(reached_by, edge->callee) &&
                !is_for_each_item(evidence, edge, into) &&
                evidence->along(evidence, cause, edge) >= part * cost) {
                g_hash_table_insert(reached_by, (void *)edge->callee, (void *)into);
                g_ptr_array_add(queue, (void *)edge);
            }
        }
    }
    for (size_t i = 0; i < queue->len; i++) {
        const Edge *into = queue->pdata[i];
        double work = fmin(own_work(evidence, into), cost), brought = i ? 0 : cost;
        LIST_EACH (edge, into->callee->callers)
            if (g_hash_table_contains(reached_by, (*edge)->caller))
                brought += evidence->along(evidence, cause, *edge);
        if (work >= most && brought >= MAIN_PART * cost)
            scan = into, most = work;
    }
    if (most * MANY < cost && part == MAIN_PART)
        return path_to_scan(evidence, cause, TOLERANCE);
    GPtrArray *path = g_ptr_array_new();
    for (; scan; scan = g_hash_table_lookup(reached_by, scan->callee))
        g_ptr_array_add(path, (void *)scan);
    return path;
}

/* A further measure is charged to the line that calls the allocator or the library. */
static const Edge *call_that_is_charged(const Evidence *evidence, const Routine *routine,
                                        const Place *place)
{
    const Edge *call = NULL;
    if (!measure_is_of_usage(evidence->profile->run.cost_unit))
        return NULL;
    LIST_EACH (edge, routine->callees)
        if (place_for_user((*edge)->place) == place && !(*edge)->callee->total.self_sum &&
            (!call || (*edge)->totals.cost > call->totals.cost))
            call = *edge;
    return call;
}

/* No fix goes in a standard library or an allocator's wrapper, so the scan is the call of it. */
static void find_scan(const Evidence *evidence, Suspect *cause)
{
    Finding *finding = &cause->finding;
    const Edge *call = NULL;
    if (!finding->edge) {
        finding->place = finding->scan_place =
            costliest_line(evidence, finding->routine, finding->inner, &call);
        call = call ? call : call_that_is_charged(evidence, finding->routine, finding->place);
        finding->landing = call ? call->callee : finding->routine;
        finding->caller = call ? finding->routine : NULL;
        finding->edge = call;
        return;
    }
    g_autoptr(GPtrArray) path = path_to_scan(evidence, cause, MAIN_PART);
    finding->caller = finding->edge->caller;
    finding->place = line_of_call(evidence, finding, finding->edge);
    finding->routine = finding->landing = ((const Edge *)path->pdata[0])->callee;
    for (size_t i = 0;
         i < path->len && (is_standard(finding->routine) || (i && is_allocator(finding->routine)));
         i++) {
        finding->scan_edge = path->pdata[i];
        finding->routine = finding->scan_edge->caller;
    }
    if (finding->scan_edge == finding->edge)
        finding->routine = finding->landing;
    const Loop *loop = evidence->sweep ? NULL : busiest_loop_in(finding->routine, 0, UINT64_MAX);
    finding->scan_place = finding->scan_edge
                              ? line_of_call(evidence, finding, finding->scan_edge)
                              : costliest_line(evidence, finding->routine, loop, &call);
}

/* ---- Up, to the repetition that multiplies. */

/* The loop is in the suspect's routine. What it repeats is a call, or else an inner loop. */
static void blame_own_loop(const Evidence *evidence, Suspect *cause)
{
    Finding *finding = &cause->finding;
    const Routine *owner = finding->routine;
    const Repetition *loop =
        cause->repetition && cause->repetition->owner == owner ? cause->repetition : NULL;
    double most = 0, all = 0;
    if (finding->edge && finding->edge->callee == owner)
        finding->edge = NULL, loop = NULL; /* the recursion is the loop */
    if (finding->edge || evidence->sweep)
        return;
    LIST_EACH (edge, owner->callees) {
        bool is_inside = !loop || (double)owner->total.self_sum < finding->cost / 2 ||
                         (loop->head <= (*edge)->offset && (*edge)->offset <= loop->offset);
        double cost =
            is_inside && (*edge)->callee != owner ? evidence->along(evidence, cause, *edge) : 0;
        all += cost;
        if (cost > most)
            most = cost, finding->edge = *edge;
    }
    if (most > MAIN_PART * finding->cost || all > MOST * finding->cost)
        return;
    finding->edge = NULL;
    finding->inner =
        loop && !loop->callee ? busiest_loop_in(owner, loop->head, loop->offset) : NULL;
    if (!finding->inner || pooled_rounds(owner, finding->inner) * LONG_COST < finding->cost)
        finding->inner = busiest_loop_in(owner, 0, UINT64_MAX);
    LIST_EACH (outer, owner->loops)
        if (loop && outer->offset == loop->offset && outer != finding->inner)
            finding->outer = outer;
    finding->kind = cause->repetition ? FINDING_LOOP : finding->kind;
}

static bool shows_ramp(const Evidence *evidence, const Edge *edge)
{
    const Repetition *repetition = repetition_of(evidence->profile, edge);
    LIST_EACH (suspect, evidence->suspects)
        if (repetition && suspect->repetition == repetition &&
            suspect->finding.kind == FINDING_RAMP)
            return true;
    return false;
}

/* What the edge carries up from its callee. In one run, where some callers show the ramp
 * themselves, the others have no part in it. */
static double carried(const Evidence *evidence, const Suspect *suspect, const Edge *edge,
                      bool ramps_only)
{
    bool closes_a_cycle = edge->caller == edge->callee || !edge->totals.cost;
    bool has_a_part = !closes_a_cycle && (!ramps_only || shows_ramp(evidence, edge));
    return has_a_part ? evidence->along(evidence, suspect, edge) : 0;
}

/* Passes the causes that have come up to one routine on to its callers, if their calls are what is
 * repeated. Returns false if the loop is the routine's own. */
static bool pass_up(const Evidence *evidence, Suspect cause, double least, Suspects *above)
{
    const Routine *routine = cause.finding.routine;
    double cost = cause.finding.cost, all = 0;
    bool ramps_only = false;
    LIST_EACH (edge, routine->callers)
        ramps_only |= shows_ramp(evidence, *edge) &&
                      carried(evidence, &cause, *edge, false) >= MAIN_PART * cost;
    LIST_EACH (edge, routine->callers)
        all += carried(evidence, &cause, *edge, ramps_only);
    bool one_call_holds_it = !ramps_only && cause.repetition && !is_recursive(routine) &&
                             (double)routine->total.max >= MOST * cost;
    double enough = evidence->sweep && is_in_c_library(routine) ? cost / MANY : cost / 2;
    if (all < enough || one_call_holds_it || cause.finding.kind == FINDING_CURVE)
        return false;
    /* Rereading is judged at the multiplying repetition alone, which has a suspect of its own. */
    LIST_EACH (edge, routine->callers) {
        cause.finding.cost = cost * carried(evidence, &cause, *edge, ramps_only) / all;
        cause.finding.routine = (*edge)->caller;
        cause.finding.edge = *edge;
        if (cause.finding.cost >= least && cause.finding.kind != FINDING_RESCAN)
            LIST_PUSH(*above, cause);
    }
    return true;
}

static int by_routine(const void *a, const void *b)
{
    return compare_numbers(((const Finding *)a)->routine->id, ((const Finding *)b)->routine->id);
}

/* The cost goes up one level of calls at a time, so that paths which part, as through the handlers
 * of a dispatcher, join again. */
void blame(const Evidence *evidence, const Suspect *suspect, double least, Suspects *causes)
{
    Suspects level = {0};
    LIST_PUSH(level, *suspect);
    level.at->finding.edge =
        suspect->repetition ? edge_of(evidence->profile, suspect->repetition) : NULL;
    for (int step = 0; level.count; step++) {
        Suspects above = {0};
        LIST_SORT(level, by_routine);
        for (Suspect *first = level.at, *end = first; end < level.at + level.count; first = end) {
            Suspect joined = *end;
            while (++end < level.at + level.count && !by_routine(first, end))
                joined.finding.cost += end->finding.cost;
            if (step < LONGEST_WALK && pass_up(evidence, joined, least, &above))
                continue;
            for (Suspect *cause = first; cause < end; cause++) {
                blame_own_loop(evidence, cause);
                find_scan(evidence, cause);
                LIST_PUSH(*causes, *cause);
            }
        }
        LIST_FREE(level);
        level = above;
    }
    LIST_FREE(level);
}

/* ---- Down again, in a script. */

/* Whether a generator's own loop makes this call. With none, a single loop is the scan itself,
 * unless it goes round about once for each resuming. */
static bool loops_around(const Routine *routine, const Edge *call)
{
    if (call)
        return busiest_loop_in(routine, call->offset, call->offset);
    return routine->loops.count > 1 ||
           (routine->loops.count &&
            pooled_rounds(routine, routine->loops.at) < MANY * (double)routine->total.calls);
}

void blame_in_script(const Evidence *evidence, Suspect *cause)
{
    Finding *finding = &cause->finding;
    if (!finding->cost || !finding->edge || !finding->caller->form)
        return;
    g_autoptr(GPtrArray) path = path_to_scan(evidence, cause, MAIN_PART);
    bool is_in_library = !is_users(finding->caller, true), has_moved = false;
    for (size_t i = path->len; i--;) {
        const Edge *into = path->pdata[i], *next = i ? path->pdata[i - 1] : NULL;
        const Routine *routine = into->callee;
        bool is_the_scans_step = pow((double)into->totals.calls, 2) > PACE * finding->cost;
        if (!is_users(routine, true) || is_the_scans_step ||
            !(is_in_library || (routine->form == FORM_GENERATOR && loops_around(routine, next))))
            continue;
        finding->routine = routine;
        finding->edge = next;
        is_in_library = false;
        has_moved = true;
    }
    if (!has_moved)
        return;
    finding->outer = NULL;
    finding->inner =
        finding->edge || evidence->sweep ? NULL : busiest_loop_in(finding->routine, 0, UINT64_MAX);
    if (finding->kind <= FINDING_LOOP)
        finding->kind = !finding->edge                  ? FINDING_LOOP
                        : finding->trend == TREND_LEVEL ? FINDING_RESCAN
                                                        : FINDING_RAMP;
    finding->scan_edge = finding->entry_edge = NULL;
    find_scan(evidence, cause);
    blame_entry(finding, true);
}

void blame_entry(Finding *finding, bool program_has_lines)
{
    const Routine *routine = finding_owner(finding);
    for (int step = 0; routine && !is_users(routine, program_has_lines); step++) {
        finding->entry_edge = step < LONGEST_WALK ? costliest_caller(routine) : NULL;
        routine = finding->entry_edge ? finding->entry_edge->caller : NULL;
    }
    finding->entry = routine;
}

bool is_told_at_entry(const Finding *finding)
{
    return finding->entry && finding->entry_edge && is_in_script(finding_owner(finding));
}

const Routine *blamed_routine(const Finding *finding)
{
    return is_told_at_entry(finding) ? finding->entry : finding_owner(finding);
}

const Place *blamed_place(const Finding *finding)
{
    return is_told_at_entry(finding) ? entry_place(finding) : finding->place;
}

const Place *entry_place(const Finding *finding)
{
    if (finding->entry_edge)
        return place_for_user(finding->entry_edge->place);
    return finding->entry ? finding->place : NULL;
}
