/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/findings/findings.h"

#include "analysis/findings/across.h"
#include "analysis/findings/judge.h"
#include "analysis/findings/sameness.h"
#include "analysis/findings/thresholds.h"
#include "profile/pool.h"

#include <math.h>

void findings_free(Findings *findings)
{
    LIST_FREE(findings->list);
    LIST_FREE(findings->leads);
    LIST_FREE(findings->joined);
    LIST_FREE(findings->unjudged);
    g_clear_pointer(&findings->sweeps, g_ptr_array_unref);
    g_clear_pointer(&findings->views, g_ptr_array_unref);
}

/* Tests repeat their work on purpose, and are short; so most doubts would fill a suite's report. */
static bool is_worth_telling(const Finding *finding)
{
    return finding->cost >= LEAST_PART_COST &&
           (finding->doubt <= DOUBT_SMALL || finding->share >= MAIN_PART);
}

static void add_views(FindingList *views, const Part *part, double least_share)
{
    g_auto(Findings) own = judge_alone(part->profile, NULL, least_share);
    const FindingList *tiers[] = {&own.list, &own.leads};
    for (size_t i = 0; i < COUNT_OF(tiers); i++) {
        LIST_EACH (finding, *tiers[i]) {
            finding->part = part;
            if (is_worth_telling(finding))
                LIST_PUSH(*views, *finding);
        }
    }
}

static int costlier_first(const void *first, const void *second)
{
    const Finding *a = first, *b = second;
    int order = compare_numbers(a->doubt == DOUBT_LEVEL, b->doubt == DOUBT_LEVEL);
    order = order ? order : (a->run_cost < b->run_cost) - (a->run_cost > b->run_cost);
    order = order ? order : compare_numbers((uintptr_t)a->part, (uintptr_t)b->part);
    return order ? order : place_compare(a->place, b->place);
}

/* A finding comes before a lead, and a call before the process that it is in. */
static int leader_first(const void *first, const void *second)
{
    const Finding *a = first, *b = second;
    int order = compare_numbers(a->doubt != DOUBT_NONE, b->doubt != DOUBT_NONE);
    order = order ? order : compare_numbers(!a->part->routine, !b->part->routine);
    return order ? order : costlier_first(a, b);
}

/* Two views in one part are two causes, as its own judging has found. */
static bool joins(Finding *leader, const Finding *view)
{
    Echo *echo = leader->echoes, *end = echo + COUNT_OF(leader->echoes);
    while (echo < end && echo->part && echo->part != view->part)
        echo++;
    if (leader->part == view->part || !share_a_cause(leader, view))
        return false;
    if (!leader->part->routine != !view->part->routine || !leader->doubt != !view->doubt)
        return true;
    leader->run_cost += view->cost;
    if (echo < end && !echo->part)
        *echo = (Echo){view->part, view->place};
    return true;
}

static bool is_at_a_new_loop(const Finding *view, const Finding *leader, const FindingList *joined)
{
    LIST_EACH (known, *joined)
        if (share_a_loop(known, view) && share_a_cause(known, view))
            return false;
    return !share_a_loop(leader, view);
}

/* Leaves one view of each cause, and gives the others a cost of 0. */
static FindingList views_in_parts(const Profile *profile, double least_share, FindingList *joined)
{
    FindingList views = {0};
    LIST_EACH (part, profile->parts)
        add_views(&views, part, least_share);
    LIST_SORT(views, leader_first);
    LIST_EACH (view, views) {
        Finding *leader = views.at;
        while (leader < view && !(leader->cost && joins(leader, view)))
            leader++;
        if (leader == view)
            continue;
        if (!view->doubt && is_at_a_new_loop(view, leader, joined))
            LIST_PUSH(*joined, *view);
        view->cost = 0;
    }
    return views;
}

/* Of a cause that shows both ways, the part's view is kept, unless it alone leaves a doubt. */
static void drop_double_views(FindingList *of_whole, FindingList *views)
{
    size_t kept = 0;
    LIST_EACH (whole, *of_whole) {
        bool is_told = false;
        LIST_EACH (view, *views) {
            if (!share_a_loop(whole, view))
                continue;
            if (view->doubt && !whole->doubt) {
                view->cost = 0;
                continue;
            }
            if (!is_told && !view->doubt == !whole->doubt)
                view->run_cost = fmax(view->run_cost, whole->cost);
            is_told = true;
        }
        if (!is_told)
            of_whole->at[kept++] = *whole;
    }
    of_whole->count = kept;
}

void findings_doubt(Findings *findings)
{
    LIST_EACH (finding, findings->list) {
        finding->doubt = DOUBT_BOUNDED;
        LIST_PUSH(findings->leads, *finding);
    }
    findings->list.count = 0;
}

Findings findings_in(const Profile *profile, const Sweep *sweep, CostUnit measure,
                     double least_share)
{
    Findings findings = judge_across(profile, sweep, measure, least_share);
    if (findings.profile->run.shape.levels_off)
        findings_doubt(&findings);
    if (findings.sweep || !findings.profile->parts.count)
        return findings;
    FindingList views = views_in_parts(findings.profile, least_share, &findings.joined);
    drop_double_views(&findings.list, &views);
    drop_double_views(&findings.leads, &views);
    LIST_EACH (view, views) {
        FindingList *tier = view->doubt ? &findings.leads : &findings.list;
        if (view->cost)
            LIST_PUSH(*tier, *view);
    }
    LIST_SORT(findings.list, costlier_first);
    LIST_SORT(findings.leads, costlier_first);
    LIST_FREE(views);
    return findings;
}

Findings findings_of(const Profile *profile, const Sweep *sweep)
{
    return findings_in(profile, sweep, (CostUnit)ANY_MEASURE, 1);
}

void findings_unjoin(Findings *findings)
{
    LIST_EACH (finding, findings->joined)
        LIST_PUSH(findings->list, *finding);
    findings->joined.count = 0;
}

void add_process_if_telling(Profile *whole, const Profile *process)
{
    bool is_a_pool = false;
    LIST_EACH (part, process->parts)
        is_a_pool |= !part->routine;
    if (is_a_pool || process->total_cost < LEAST_PART_COST)
        return;
    FindingList views = {0};
    add_views(&views, &(Part){.profile = (Profile *)process}, 1);
    if (views.count)
        profile_add_part(whole, (Part){.profile = profile_excerpt(process)});
    LIST_FREE(views);
}

void keep_telling_parts(Profile *profile)
{
    profile_normalize(profile);
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
    FindingList joined = {0}, views = views_in_parts(profile, 1, &joined);
    LIST_EACH (view, joined)
        g_hash_table_add(named, (void *)view->part);
    LIST_FREE(joined);
    LIST_EACH (view, views) {
        if (!view->cost)
            continue;
        g_hash_table_add(named, (void *)view->part);
        for (size_t i = 0; i < COUNT_OF(view->echoes); i++)
            g_hash_table_add(named, (void *)view->echoes[i].part);
    }
    LIST_FREE(views);
    size_t kept = 0;
    LIST_EACH (part, profile->parts) {
        if (g_hash_table_contains(named, part))
            profile->parts.at[kept++] = *part;
        else
            profile_free(part->profile);
    }
    profile->parts.count = kept;
}
