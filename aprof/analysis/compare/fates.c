/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/compare/fates.h"

#include "analysis/findings/thresholds.h"
#include "analysis/names/matching.h"
#include "analysis/names/users_code.h"

#include <math.h>
#include <string.h>

const char *const fate_names[] = {"new", "unchanged", "fixed"};

/* Code without symbols may be any other such code. */
static bool same_name(const Routine *a, const Routine *b)
{
    g_autofree char *first = name_across_builds(a->name);
    g_autofree char *second = name_across_builds(b->name);
    return g_str_equal(first, second) || (routine_is_nameless(a) && routine_is_nameless(b));
}

/* The self cost of the routines with this one's name; or with `callee`, what their calls of it
 * cost. */
static double cost_by_name(const Profile *profile, const Routine *routine, const Routine *callee)
{
    double cost = 0;
    LIST_EACH (each, profile->routines) {
        if (!same_name(*each, routine))
            continue;
        cost += callee ? 0 : (double)(*each)->total.self_sum;
        LIST_EACH (edge, (*each)->callees)
            cost += callee && same_name((*edge)->callee, callee) ? (double)(*edge)->totals.cost : 0;
    }
    return cost;
}

/* Inlined functions have no scope in their names. */
static char *function_at(const Routine *routine, const Place *place)
{
    g_autofree char *name = name_plain(place && place->function ? place->function : routine->name);
    const char *scope = g_strrstr(name, "::");
    return g_strdup(scope ? scope + strlen("::") : name);
}

static const char *file_at(const Place *place)
{
    return place ? file_name(place->file) : "";
}

/* Names are costly to shorten, so the file goes first. */
static bool is_in(const char *file, const char *function, const Routine *routine,
                  const Place *place)
{
    place = place_for_user(place);
    if (!g_str_equal(file_at(place), file))
        return false;
    g_autofree char *own = function_at(routine, place);
    return g_str_equal(own, function);
}

/* Of the function that holds the finding's scan, inlined or not, with what it leaves to a standard
 * library. */
static double cost_of_scan(const Profile *profile, const Finding *finding)
{
    const char *file = file_at(finding->scan_place);
    g_autofree char *scan = function_at(finding->routine, finding->scan_place);
    double cost = 0;
    LIST_EACH (each, profile->routines) {
        if (!(*each)->lines.count && is_in(file, scan, *each, NULL))
            cost += (double)(*each)->total.self_sum;
        LIST_EACH (line, (*each)->lines)
            if (is_in(file, scan, *each, (*line)->place))
                cost += (double)(*line)->cost;
        LIST_EACH (edge, (*each)->callees)
            if (is_in(file, scan, *each, (*edge)->place) && is_standard((*edge)->callee))
                cost += (double)(*edge)->totals.cost;
    }
    return cost;
}

static double calls_by_name(const Profile *profile, const Routine *routine)
{
    double calls = 0;
    LIST_EACH (each, profile->routines)
        calls += same_name(*each, routine) ? (double)(*each)->total.calls : 0;
    return calls;
}

/* If the present finding is the known one: by the calls of the routine that had the scan, and at
 * most as the square's cost allows. */
static double growth_of_input(const Finding *known, const Finding *finding)
{
    return fmin(calls_by_name(finding->profile, known->routine) /
                    calls_by_name(known->profile, known->routine),
                sqrt(finding->cost / known->cost));
}

/* A parser's loop runs all its scans. A rename, or a move, takes the known one away and leaves its
 * function's linear work; and a larger input or a slower build raises both. */
static bool has_another_scan(const Finding *known, const Finding *finding)
{
    if (finding->cost < 2 * known->cost || !known->scan_place != !finding->scan_place)
        return false;
    double was = cost_of_scan(known->profile, known), is = cost_of_scan(finding->profile, known);
    double linear = fmax(0, was - known->cost);
    bool is_still_there = 2 * (is - linear * growth_of_input(known, finding)) >= was - linear;
    return is_still_there && cost_of_scan(finding->profile, finding) * was >
                                 MANY * cost_of_scan(known->profile, finding) * is;
}

/* How alike a known finding and a present one are; 0 if they are two causes. A loop moves to
 * another routine when its own is renamed, inlined, or no longer inlined. */
static double likeness(const Finding *known, const Finding *finding, const Profile *now)
{
    const Routine *old = finding_owner(known), *new = finding_owner(finding);
    const Edge *into = costliest_caller(new);
    bool same_scan = same_name(known->landing, finding->landing);
    bool has_moved =
        same_scan && (!cost_by_name(now, old, NULL) || (into && same_name(into->caller, old)));
    if ((!same_name(old, new) && !has_moved) || has_another_scan(known, finding))
        return 0;
    return same_name(old, new) + same_scan +
           fmin(known->cost, finding->cost) / fmax(known->cost, finding->cost);
}

static const Finding *view_in(const Finding *finding, CostUnit measure)
{
    while (finding && finding->profile->run.cost_unit != measure)
        finding = finding->next_view;
    return finding;
}

/* In the measure in which they are most alike. The present one must be no worse there. */
static double likeness_of_views(const Finding *known, const Finding *finding, const Profile *now)
{
    double most = 0;
    for (const Finding *old = known; old; old = old->next_view) {
        const Finding *new = view_in(finding, old->profile->run.cost_unit);
        if (new &&growth_at_most(&old->growth) >= growth_at_least(&new->growth))
            most = fmax(most, likeness(old, new, now));
    }
    return most;
}

/* From present findings to known ones. Each excuses only one, so a second loop around the same
 * routine is new. */
static GHashTable *known_findings(const Findings *old, const Findings *new)
{
    GHashTable *excused = g_hash_table_new(NULL, NULL);
    LIST_EACH (known, old->list) {
        const Finding *best = NULL;
        double most = 0;
        LIST_EACH (finding, new->list) {
            double alike = likeness_of_views(known, finding, new->profile);
            if (alike > most && !g_hash_table_contains(excused, finding))
                most = alike, best = finding;
        }
        g_hash_table_insert(excused, (void *)best, (void *)known);
    }
    return excused;
}

static double cost_with_callees(const Profile *profile, const Routine *routine)
{
    double cost = 0;
    LIST_EACH (each, profile->routines)
        cost += same_name(*each, routine) ? (double)(*each)->total.real_sum : 0;
    return cost;
}

/* A cost near a threshold is a finding in one run and none in the next. It is worse only if at
 * least half of it was not there before. */
static bool cost_has_risen(const Finding *finding, const Profile *old, const Profile *new)
{
    const Routine *owner = finding_owner(finding),
                  *callee = finding->edge ? finding->edge->callee : NULL;
    double at_loop = finding->kind == FINDING_LOOP /* whose rounds hold all that they call */
                         ? cost_with_callees(new, owner) - cost_with_callees(old, owner)
                         : cost_by_name(new, owner, callee) - cost_by_name(old, owner, callee);
    double at_scan =
        cost_by_name(new, finding->landing, NULL) - cost_by_name(old, finding->landing, NULL);
    return 2 * fmax(at_loop, at_scan) >= finding->cost;
}

/* In a measure in which it is not `known`, which may be NULL. One that the old version lacks cannot
 * be compared. */
static bool has_risen_in_any(const Finding *finding, const Finding *known, const Findings *old,
                             const Findings *new)
{
    for (const Finding *view = finding; view; view = view->next_view) {
        const Profile *before = profile_in_measure(old->profile, view->profile->run.cost_unit);
        if (before && !view_in(known, view->profile->run.cost_unit) &&
            cost_has_risen(view, before, findings_around(new, view).profile))
            return true;
    }
    return false;
}

/* One of the same loop and scan, whatever its class and measure; or NULL. */
static const Finding *alike_in(const FindingList *list, const Finding *known, const Profile *now)
{
    LIST_EACH (finding, *list)
        if (same_name(known->landing, finding->landing) && likeness(known, finding, now) > 0)
            return finding;
    return NULL;
}

static void add_unmatched(Pairings *pairings, const Finding *known, bool is_joined,
                          const Findings *old, const Findings *new)
{
    Pairing *worse = NULL;
    LIST_EACH (pairing, *pairings) {
        if (pairing->old == known)
            return;
        if (!worse && !pairing->old && likeness(known, pairing->new, new->profile) > 0)
            worse = pairing;
    }
    bool has_fallen = has_risen_in_any(known, NULL, new, old);
    if (worse && !has_fallen)
        worse->old = known;
    else if (has_fallen && !alike_in(&new->leads, known, new->profile))
        LIST_PUSH(*pairings, (Pairing){FATE_FIXED, known, NULL, is_joined});
    else
        LIST_PUSH(*pairings, (Pairing){FATE_UNCHANGED, known, NULL, is_joined});
}

Pairings findings_paired(Findings *old, Findings *new)
{
    size_t old_told = old->list.count, new_told = new->list.count;
    findings_unjoin(old);
    findings_unjoin(new);
    g_autoptr(GHashTable) matches = known_findings(old, new);
    Pairings pairings = {0};
    for (size_t i = 0; i < new->list.count; i++) {
        const Finding *finding = &new->list.at[i], *known = g_hash_table_lookup(matches, finding);
        Fate fate = has_risen_in_any(finding, known, old, new) ? FATE_NEW : FATE_UNCHANGED;
        LIST_PUSH(pairings, (Pairing){fate, known, finding, i >= new_told});
    }
    for (size_t i = 0; i < old->list.count; i++)
        add_unmatched(&pairings, &old->list.at[i], i >= old_told, old, new);
    return pairings;
}
