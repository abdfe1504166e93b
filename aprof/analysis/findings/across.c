/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/findings/across.h"

#include "analysis/findings/judge.h"
#include "analysis/findings/sameness.h"
#include "analysis/findings/thresholds.h"
#include "analysis/growth/measures.h"
#include "analysis/names/users_code.h"

#include <math.h>
#include <string.h>

static void free_view(void *view)
{
    sweep_view_free(view);
    g_free(view);
}

static double bins_cost(const Repetition *loop)
{
    double cost = 0;
    for (size_t i = 0; i < loop->bin_count; i++)
        cost += (double)loop->bins[i].cost;
    return cost;
}

/* Without an edge, its loop is one that holds its instructions. */
static bool lies_in(const Finding *finding, const Repetition *loop)
{
    if (finding->edge)
        return loop->head <= finding->edge->offset && finding->edge->offset <= loop->offset;
    return run_counts_code(&finding->profile->run) && bins_cost(loop) >= MOST * finding->cost;
}

/* One line of a loop may allocate, and another further down fill the memory. */
static bool are_in_one_loop(const Finding *a, const Finding *b, const Profile *whole)
{
    const Routine *owner = routine_in(whole, finding_owner(a));
    if (!owner || owner != routine_in(whole, finding_owner(b)) || (!a->edge && !b->edge))
        return false;
    const Edge *edge = a->edge ? a->edge : b->edge;
    LIST_EACH (loop, owner->repetitions)
        if (!(*loop)->callee &&
            (double)(*loop)->executions * MANY >= fmin((double)edge->totals.calls, a->items) &&
            lies_in(a, *loop) && lies_in(b, *loop))
            return true;
    return false;
}

/* A measure may see the growth further in, where the instructions are ruled by the loop outside. */
static bool explains(const Finding *outer, const Finding *inner)
{
    const Routine *callee = outer->edge ? routine_in(inner->profile, outer->edge->callee) : NULL;
    return callee && reaches(callee, finding_owner(inner), MAIN_PART * inner->cost);
}

static bool calls_own_code(const Finding *finding)
{
    return finding->edge && !is_standard(finding->edge->callee) &&
           !is_allocator(finding->edge->callee) && finding->edge->callee->kind != ROUTINE_LIBRARY;
}

/* Two of the program's own routines that one loop calls are two causes, unless it is a recursion,
 * which multiplies all that it calls. */
static bool are_one_cause(const Finding *a, const Finding *b, const Profile *whole)
{
    const Routine *owner = routine_in(whole, finding_owner(a));
    if (owner && owner == routine_in(whole, finding_owner(b)) && is_recursive(owner) &&
        a->growth.fits->class == b->growth.fits->class)
        return true;
    bool are_apart = calls_own_code(a) && calls_own_code(b) &&
                     routine_in(whole, a->edge->callee) != routine_in(whole, b->edge->callee);
    return (!are_apart && (share_a_loop(a, b) || are_in_one_loop(a, b, whole))) || explains(a, b) ||
           explains(b, a);
}

/* Of equal shares, memory that is kept says more than memory that was asked for. */
static uint64_t rank_of(const Finding *finding)
{
    CostUnit unit = finding->profile->run.cost_unit;
    return unit == COST_ALLOCATED ? COST_UNITS : unit;
}

static int leader_first(const void *first, const void *second)
{
    const Finding *a = first, *b = second;
    int order = compare_numbers(a->doubt != DOUBT_NONE, b->doubt != DOUBT_NONE);
    order = order ? order : (a->share < b->share) - (a->share > b->share);
    order = order ? order : compare_numbers(rank_of(a), rank_of(b));
    order = order ? order : compare_numbers(a->sweep->axis, b->sweep->axis);
    order = order ? order : (a->cost < b->cost) - (a->cost > b->cost);
    return order ? order : place_compare(a->place, b->place);
}

/* Two views in one sweep are two causes, as its own judging has found. */
static bool joins(Findings *findings, Finding *leader, const Finding *view)
{
    const Finding *last = leader;
    bool is_one = false;
    for (const Finding *known = leader; known; last = known, known = known->next_view) {
        if (known->sweep == view->sweep)
            return false;
        is_one |= are_one_cause(known, view, findings->profile);
    }
    if (!is_one)
        return false;
    Finding *copy = g_memdup2(view, sizeof *view);
    g_ptr_array_add(findings->views, copy);
    ((Finding *)last)->next_view = copy;
    leader->seconds = fmax(leader->seconds, view->seconds);
    return true;
}

static bool keeps_memory(const Finding *finding)
{
    return finding &&
           (finding->profile->run.cost_unit == COST_PEAK || keeps_memory(finding->next_view));
}

/* Once data has grown too large, so has the one request that trims it to fit. */
static bool is_a_consequence(const Finding *finding, const Finding *others, size_t count)
{
    const Edge *first =
        finding->edge ? edge_in(finding->sweep->runs.at->profile, finding->edge) : NULL;
    if (finding->next_view || finding->profile->run.cost_unit != COST_ALLOCATED || !first ||
        first->totals.calls != finding->edge->totals.calls ||
        !(strstr(finding->edge->callee->name, "realloc") ||
          strstr(finding->edge->callee->name, "shrink")))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!others[i].doubt && keeps_memory(&others[i]))
            return true;
    return false;
}

/* realloc asks for a block's whole size, but mostly enlarges it where it lies. Where it does copy
 * or keep much, another measure shows that. */
static bool only_enlarges(const Finding *finding)
{
    if (finding->next_view || finding->profile->run.cost_unit != COST_ALLOCATED ||
        finding->share >= MOST)
        return false;
    if (strstr(finding->landing->name, "realloc"))
        return true;
    double enlarged = 0;
    LIST_EACH (edge, finding->landing->callees)
        enlarged += strstr((*edge)->callee->name, "realloc") ? (double)(*edge)->totals.cost : 0;
    return enlarged && enlarged >= MOST * (double)finding->landing->total.self_sum;
}

static void keep_one_view(Findings *findings, FindingList *views)
{
    size_t kept = 0;
    LIST_SORT(*views, leader_first);
    LIST_EACH (view, *views) {
        Finding *leader = views->at;
        while (leader < views->at + kept && !joins(findings, leader, view))
            leader++;
        if (leader == views->at + kept)
            views->at[kept++] = *view;
    }
    for (size_t i = 0; i < kept; i++) {
        FindingList *tier = views->at[i].doubt ? &findings->leads : &findings->list;
        bool is_asked_for = views->at[i].profile == findings->profile;
        if (!is_a_consequence(&views->at[i], views->at, kept) &&
            (is_asked_for || !only_enlarges(&views->at[i])))
            LIST_PUSH(*tier, views->at[i]);
    }
}

/* Leads in the further measures are told only where one of those is asked for. */
static void judge_view(Findings *findings, FindingList *views, Sweep view, double least_share)
{
    if (view.runs.count < SWEEP_FEWEST_RUNS) {
        sweep_view_free(&view);
        return;
    }
    Sweep *kept = g_memdup2(&view, sizeof view);
    g_ptr_array_add(findings->sweeps, kept);
    Findings own = judge_alone(NULL, kept, least_share);
    bool is_chief =
        !findings->sweep || own.profile->run.cost_unit == findings->profile->run.cost_unit;
    LIST_EACH (finding, own.list)
        LIST_PUSH(*views, *finding);
    for (size_t i = 0; is_chief && i < own.leads.count; i++)
        LIST_PUSH(*views, own.leads.at[i]);
    LIST_FREE(own.list);
    LIST_FREE(own.leads);
    if (findings->sweep) {
        LIST_FREE(own.unjudged);
        return;
    }
    findings->profile = own.profile;
    findings->sweep = kept;
    findings->unjudged = own.unjudged;
}

Findings judge_across(const Profile *profile, const Sweep *sweep, CostUnit measure,
                      double least_share)
{
    static const CostUnit others[] = {COST_ALLOCATED, COST_PEAK, COST_SYSCALLS, COST_IO};
    Findings findings = {.sweeps = g_ptr_array_new_with_free_func(free_view),
                         .views = g_ptr_array_new_with_free_func(g_free)};
    FindingList views = {0};
    for (size_t axis = 0; sweep && axis < MOST_PARAMETERS; axis++) {
        Sweep line = sweep_line(sweep, axis);
        judge_view(&findings, &views, sweep_in_measure(&line, measure), least_share);
        for (size_t i = 0; measure == (CostUnit)ANY_MEASURE && i < COUNT_OF(others); i++)
            if (others[i] != profile->run.cost_unit)
                judge_view(&findings, &views, sweep_in_measure(&line, others[i]), least_share);
        sweep_view_free(&line);
    }
    keep_one_view(&findings, &views);
    LIST_FREE(views);
    if (findings.sweep)
        return findings;
    g_ptr_array_unref(findings.sweeps);
    g_ptr_array_unref(findings.views);
    const SweepRuns *runs = sweep ? sweep_all(sweep) : &(SweepRuns){0};
    return judge_alone(
        profile_in_measure(runs->count ? runs->at[runs->count - 1].profile : profile, measure),
        NULL, least_share);
}
