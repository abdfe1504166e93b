/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/findings/path.h"

#include "analysis/findings/thresholds.h"
#include "analysis/names/call_order.h"
#include "analysis/names/matching.h"
#include "analysis/names/users_code.h"

#include <math.h>

/* A call that is too short for the loop counts for so little that it only breaks a tie. */
static const double TOO_SHORT = 1e-9;

typedef struct {
    const Findings *findings;
    double least; /* the cost of a call that may hold a run of the loop */
    Steps steps;  /* from the loop up */
} Climb;

static double weight_of_calls(const Climb *climb, uint64_t calls, uint64_t cost)
{
    return (double)cost * ((double)cost >= climb->least * (double)calls ? 1 : TOO_SHORT);
}

/* In a sweep, what counts is how far the cost has outgrown the workload. */
static double weight_of_edge(const Climb *climb, const Profile *profile, const Edge *edge)
{
    const Sweep *sweep = climb->findings->sweep;
    double cost = (double)edge->totals.cost;
    if (sweep) {
        const SweepRun *last = &sweep->runs.at[sweep->runs.count - 1];
        const Edge *before = edge_in(last[-1].profile, edge);
        double scale = (double)last->workload / (double)last[-1].workload;
        return fmax(cost - (before ? (double)before->totals.cost * scale : 0), cost * TOO_SHORT);
    }
    const Repetition *repetition = repetition_of(profile, edge);
    double in_bins = 0;
    for (size_t i = 0; repetition && i < repetition->bin_count; i++)
        in_bins += weight_of_calls(climb, repetition->bins[i].count, repetition->bins[i].cost);
    return fmax(in_bins, weight_of_calls(climb, edge->totals.calls, edge->totals.cost));
}

static const Routine *step_up(Climb *climb, const Routine *caller, const Edge *edge)
{
    LIST_PUSH(climb->steps, (Step){caller, .place = edge ? place_for_user(edge->place) : NULL});
    return caller;
}

/* Returns the root. */
static const Routine *climb_edges(Climb *climb, const Profile *profile, const Routine *routine)
{
    g_autoptr(CallOrder) order = call_order_new(profile);
    for (;;) {
        const Edge *best = NULL;
        double most = weight_of_calls(climb, 1, cost_as_root(routine));
        LIST_EACH (edge, routine->callers) {
            double weight = leads_down(order, *edge) ? weight_of_edge(climb, profile, *edge) : 0;
            if (weight > most)
                most = weight, best = *edge;
        }
        if (!best)
            return routine;
        routine = step_up(climb, best->caller, best);
    }
}

static void climb_contexts(Climb *climb, const Profile *profile, const Routine *routine)
{
    const Context *context = NULL;
    double most = -1;
    LIST_EACH (each, routine->contexts) {
        double weight = 0;
        LIST_EACH (tuple, (*each)->tuples)
            weight +=
                (double)tuple->real_sum * ((double)tuple->max >= climb->least ? 1 : TOO_SHORT);
        if (weight > most)
            most = weight, context = *each;
    }
    for (; context && context->parent; context = context->parent) {
        const Edge *best = NULL;
        LIST_EACH (edge, context->routine->callers)
            if ((*edge)->caller == context->parent->routine &&
                (!best ||
                 weight_of_edge(climb, profile, *edge) > weight_of_edge(climb, profile, best)))
                best = *edge;
        step_up(climb, context->parent->routine, best);
    }
}

static void climb_from(Climb *climb, const Profile *profile, const Routine *routine)
{
    if (routine->contexts.count)
        climb_contexts(climb, profile, routine);
    else
        climb_edges(climb, profile, routine);
}

/* A library of the user's is one with lines that is not where the system's packages go. */
static bool is_users_step(const Step *step, bool has_lines, GHashTable *start_up)
{
    const Routine *routine = step->routine;
    if (is_in_script(routine))
        return is_users(routine, has_lines);
    if (routine->kind == ROUTINE_LIBRARY)
        return step->place && !is_distributed(routine) && !is_standard(routine) &&
               !is_loader(routine);
    return is_users(routine, has_lines) && !routine_is_nameless(routine) &&
           !g_hash_table_contains(start_up, routine);
}

/* Turns the climb's steps around, and frees them. */
static Steps way_down(Climb *climb)
{
    const Profile *whole = climb->findings->profile;
    bool has_lines = program_has_lines(whole);
    g_autoptr(GHashTable) start_up = start_up_routines(whole);
    Steps steps = {0};
    for (size_t i = climb->steps.count; i--;) {
        Step step = climb->steps.at[i];
        step.routine = routine_in(whole, step.routine);
        step.is_users = is_users_step(&step, has_lines, start_up);
        LIST_PUSH(steps, step);
    }
    LIST_FREE(climb->steps);
    return steps;
}

Steps finding_path(const Findings *all, const Finding *finding)
{
    const Findings around = findings_around(all, finding), *findings = &around;
    double runs = finding->items ? fmax(1, finding->executions / finding->items) : 1;
    Climb climb = {findings, .least = finding->cost / runs / MANY};
    const Profile *whole = findings->profile;
    LIST_PUSH(climb.steps, (Step){finding_owner(finding), .place = finding->place});
    if (!finding->part) {
        climb_from(&climb, whole, finding_owner(finding));
    } else {
        const Routine *root = climb_edges(&climb, finding->profile, finding_owner(finding));
        if (finding->part->routine)
            climb_from(&climb, whole, routine_in(whole, root));
    }
    return way_down(&climb);
}

Steps finding_path_to_scan(const Findings *all, const Finding *finding)
{
    const Findings around = findings_around(all, finding);
    Climb climb = {&around, .least = finding->cost / fmax(1, finding->executions) / MANY};
    LIST_PUSH(climb.steps, (Step){finding->routine, .place = finding->scan_place});
    climb_edges(&climb, finding->profile, finding->routine);
    size_t count = 0;
    while (count < climb.steps.count && climb.steps.at[count].routine != finding_owner(finding))
        count++;
    climb.steps.count = count < climb.steps.count ? count : 0;
    return way_down(&climb);
}

static void add_with_parents(Steps *steps, Step step)
{
    const Place *parent = step.place ? step.place->parent : NULL;
    if (parent)
        add_with_parents(steps, (Step){step.routine, place_for_user(parent), step.is_users});
    LIST_PUSH(*steps, step);
}

Steps steps_with_inlined(Steps steps)
{
    Steps all = {0};
    LIST_EACH (step, steps)
        add_with_parents(&all, *step);
    LIST_FREE(steps);
    return all;
}

const char *step_function(const Step *step)
{
    return step->place && step->place->function ? step->place->function : step->routine->name;
}
