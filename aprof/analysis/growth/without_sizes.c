/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/growth/without_sizes.h"

static void merge_sizes(Tuples *tuples)
{
    Tuple total = tuples_total(tuples);
    total.size = 0;
    total.input = total.self_input = (Origins){0};
    tuples_free(tuples);
    if (total.calls)
        tuples_add(tuples, &total);
}

static void forget_in_edge(Edge *edge)
{
    edge->totals = (CallTotals){.calls = edge->totals.calls, .cost = edge->totals.cost};
    for (size_t i = 0; edge->timeline && i < TIMELINE_SLICES; i++)
        edge->timeline->slices[i].size_sum = 0;
}

static void forget_sizes(Profile *profile)
{
    profile->run.metric = METRIC_NONE;
    LIST_EACH (context, profile->contexts)
        merge_sizes(&(*context)->tuples);
    LIST_EACH (routine, profile->routines) {
        merge_sizes(routine_own_tuples(*routine));
        LIST_EACH (edge, (*routine)->callees)
            forget_in_edge(*edge);
        LIST_EACH (repetition, (*routine)->repetitions)
            for (size_t i = 0; i < (*repetition)->bin_count; i++)
                (*repetition)->bins[i].reads = (Reads){0};
    }
    LIST_EACH (part, profile->parts)
        forget_sizes(part->profile);
    for (CostUnit unit = 0; unit < COST_UNITS; unit++)
        if (profile->measures[unit])
            forget_sizes(profile->measures[unit]);
    profile_normalize(profile);
}

void version_forget_sizes(Version *version)
{
    forget_sizes(version->profile);
    SWEEP_EACH (run, version->sweep)
        forget_sizes(run->profile);
}
