/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/growth/measures.h"

#include "analysis/names/users_code.h"
#include "profile/format.h"

#include <math.h>

bool measure_parse(const char *text, CostUnit *unit)
{
    for (*unit = 0; *unit < COST_UNITS; ++*unit)
        if ((!*unit || *unit >= (CostUnit)FIRST_MEASURE) &&
            !g_ascii_strcasecmp(text, format_cost_units[*unit]))
            return true;
    return false;
}

char *measure_choices(void)
{
    g_autofree char *others = g_strjoinv(", ", (char **)format_cost_units + FIRST_MEASURE);
    return g_strconcat(format_cost_units[COST_INSTRUCTIONS], ", ", others, NULL);
}

const char *measure_name(const Run *run)
{
    return run->event                      ? run->event
           : run->cost_unit == COST_BLOCKS ? "blocks"
                                           : format_cost_units[run->cost_unit];
}

const Profile *profile_in_measure(const Profile *profile, CostUnit unit)
{
    CostUnit own = profile->run.cost_unit;
    if (unit == (CostUnit)ANY_MEASURE || unit == own ||
        (unit == COST_INSTRUCTIONS && own == COST_BLOCKS))
        return profile;
    return profile_measure(profile, unit);
}

static void add_idle_calls(Routine *routine, const Routine *whole, bool has_sizes)
{
    Tuples idle = {0};
    Tuple all = whole->total;
    all.size = 0;
    const Tuples *every = has_sizes ? &whole->tuples : &(Tuples){&all, .count = 1};
    size_t next = 0;
    LIST_EACH (tuple, *every) {
        while (next < routine->tuples.count && routine->tuples.at[next].size < tuple->size)
            next++;
        Tuple *busy = next < routine->tuples.count && routine->tuples.at[next].size == tuple->size
                          ? &routine->tuples.at[next]
                          : &(Tuple){0};
        if (busy->calls < tuple->calls)
            tuples_add(&idle, &(Tuple){tuple->size, tuple->calls - busy->calls,
                                       .input = tuple->input, .self_input = tuple->self_input});
        else
            busy->input = tuple->input, busy->self_input = tuple->self_input;
    }
    tuples_add_all(&routine->tuples, &idle);
    tuples_free(&idle);
}

static void complete(Profile *measure, const Profile *whole)
{
    Run own = measure->run, *run = &measure->run;
    *run = whole->run;
    run->cost_unit = own.cost_unit;
    run->metric = own.metric;
    run->rank = own.rank;
    run->event = NULL;
    profile_keep_run_texts(measure);
    if (run_counts_code(run))
        return;
    LIST_EACH (routine, measure->routines) {
        const Routine *same = routine_in(whole, *routine);
        if (same && !(*routine)->contexts.count)
            add_idle_calls(*routine, same, run_has_sizes(run));
        LIST_EACH (edge, (*routine)->callees) {
            const Edge *called = edge_in(whole, *edge);
            uint64_t cost = (*edge)->totals.cost;
            (*edge)->totals = called ? called->totals : (*edge)->totals;
            (*edge)->totals.cost = cost;
        }
    }
    profile_normalize(measure);
}

void measures_complete(Profile *profile)
{
    for (CostUnit unit = 0; unit < COST_UNITS; unit++)
        if (profile_measure(profile, unit))
            complete(profile->measures[unit], profile);
}

static void add_idle_routines(Profile *measure, const Profile *whole)
{
    LIST_EACH (each, whole->routines) {
        const Place *home = place_outermost((*each)->place);
        if (routine_in(measure, *each))
            continue;
        Routine *routine = profile_routine(measure, (*each)->name, (*each)->path, (*each)->offset);
        profile_describe_as(measure, routine, *each,
                            home ? profile_place(measure, home->file, home->line, NULL, NULL)
                                 : NULL);
        add_idle_calls(routine, *each, run_has_sizes(&measure->run));
    }
}

static void select_measure(Profile **profile, CostUnit unit)
{
    Profile *whole = *profile;
    if (profile_in_measure(whole, unit) == whole) {
        for (CostUnit other = 0; other < COST_UNITS; other++)
            g_clear_pointer(&whole->measures[other], profile_free);
        return;
    }
    Profile *measure = *profile = g_steal_pointer(&whole->measures[unit]);
    if (!run_counts_code(&measure->run))
        add_idle_routines(measure, whole);
    LIST_EACH (warning, whole->warnings)
        profile_warn(measure, **warning);
    profile_normalize(measure);
    profile_free(whole);
}

void version_select_measure(Version *version, CostUnit unit)
{
    select_measure(&version->profile, unit);
    SWEEP_EACH (run, version->sweep)
        select_measure(&run->profile, unit);
}

Sweep sweep_in_measure(const Sweep *sweep, CostUnit unit)
{
    Sweep view = {.axis = sweep->axis};
    SWEEP_EACH (run, sweep) {
        Profile *profile = (Profile *)profile_in_measure(run->profile, unit);
        if (!profile) {
            sweep_view_free(&view);
            break;
        }
        SweepRuns *runs = sweep->grid.count ? &view.grid : &view.runs;
        LIST_PUSH(*runs, (SweepRun){run->workload, profile});
    }
    return view;
}

/* Cachegrind's files have no calls at all. */
bool profile_has_calls(const Profile *profile)
{
    return !profile->run.samples && (!profile->run.is_imported || profile->edge_index.count);
}

bool edge_rises_in_steps(const Edge *edge, const Edge *before)
{
    static const double MOST_POWER = 0.25; /* of the bytes; n blocks of n^2 bytes have a third */

    return before && edge->totals.calls > before->totals.calls &&
           (double)edge->totals.calls / (double)before->totals.calls <
               pow((double)edge->totals.cost / (double)before->totals.cost, MOST_POWER);
}

/* What it is charged with passes through routines that are charged with nothing. */
static double stepped_below(const Routine *routine, const Profile *smallest, GHashTable *seen)
{
    double bytes = 0;
    LIST_EACH (edge, routine->callees) {
        const Routine *callee = (*edge)->callee;
        double all = (double)(*edge)->totals.cost;
        if (!callee->total.self_sum && is_allocator(callee) &&
            edge_rises_in_steps(*edge, edge_in(smallest, *edge)))
            bytes += all;
        else if (!callee->total.self_sum && g_hash_table_size(seen) < LONGEST_WALK &&
                 g_hash_table_add(seen, (void *)callee))
            bytes += fmin(all, stepped_below(callee, smallest, seen));
    }
    return bytes;
}

double stepped_bytes(const Sweep *sweep, const Routine *routine)
{
    const SweepRuns *runs = sweep_all(sweep);
    const Profile *largest = runs->at[runs->count - 1].profile;
    double bytes = 0;
    if (largest->run.cost_unit != COST_ALLOCATED && largest->run.cost_unit != COST_PEAK)
        return bytes;
    const Routine *only = routine ? routine_in(largest, routine) : NULL;
    LIST_EACH (each, largest->routines) {
        if (!(*each)->total.self_sum || (routine && *each != only))
            continue;
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        bytes +=
            fmin((double)(*each)->total.self_sum, stepped_below(*each, runs->at->profile, seen));
    }
    return bytes;
}
