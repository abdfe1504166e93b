/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/stretch/confirm.h"

#include "cli/stretch/keep.h"
#include "cli/stretch/profiling.h"
#include "cli/support/load.h"

#include <math.h>

/* Seconds for a run that should take one, or that seems to hang. */
static const double PATIENCE = 3;

/* Two runs at once meet the same load on the machine. */
static void time_pair(Runner *runner, Ladder *ladder, uint64_t n, double patience)
{
    Probe probes[] = {{&ladder->shape, .timing.n = n}, {&ladder->shape, .timing.n = (n + 3) / 4}};
    runner_time(runner, probes, COUNT_OF(probes), patience);
    for (size_t i = 0; probes[0].is_done && probes[1].is_done && i < COUNT_OF(probes); i++)
        if (!i || timing_is_whole(&probes[i].timing))
            ladder->timings[ladder->count++] = probes[i].timing;
}

bool confirm_time(Runner *runner, Ladder *ladder)
{
    static const double SECONDS = 0.1;
    if (ladder_is_explosive(ladder) || ladder_fault(ladder))
        return true;
    const Timing *top = ladder_top(ladder);
    double seconds = SECONDS + 3 * ladder->visible;
    Ladder again = {ladder->shape, .visible = ladder->visible};
    time_pair(runner, &again,
              (uint64_t)((double)top->n *
                         pow(fmax(1, seconds / top->seconds), 1 / ladder_suspicion(ladder))),
              4 * seconds);
    /* A limit that is met only now leaves the time below it as it was. */
    if (!again.count || ladder_fault(&again) || again.timings[0].ending > top->ending)
        return true;
    return ladder_suspicion(&again) > 0;
}

/* Each step times two sizes, so that the last says whether the growth goes on. */
static void time_to_one_second(Runner *runner, Discovery *discovery, const Fit *fit)
{
    Ladder *ladder = &discovery->ladder;
    double goal = fmax(1 - runner_baseline(runner, &ladder->shape)->seconds, ladder->visible);
    ladder->timings[0] = *ladder_top(ladder);
    ladder->timings[0].ending = RUN_ACCEPTED; /* a refusal is no sign of a limit any more */
    ladder->count = 1;
    for (uint64_t n; !runner_is_over(runner) && (n = ladder_next_towards(ladder, fit, goal));)
        time_pair(runner, ladder, n, PATIENCE);
    discovery->one_second = ladder_size_at(ladder, fit, goal);
}

static bool is_new(Runner *runner, Discovery *discovery, Outcome *outcome)
{
    Findings *findings = &discovery->findings;
    if (discovery->version.sweep->runs.count < SWEEP_FEWEST_RUNS)
        return false;
    load_finish(&discovery->version, WITH_SWEEP | SHOWS_WARNINGS);
    *findings = findings_of_shape(&discovery->version);
    if (findings->list.count || findings->leads.count)
        hot_spots_learn(outcome->hot_spots, discovery->version.sweep);
    if (!outcome_keep_new(outcome, findings))
        return false;
    const Finding *first = findings->list.count ? findings->list.at : findings->leads.at;
    time_to_one_second(runner, discovery, &first->growth.fits[0]);
    if (ladder_levels_off(&discovery->ladder))
        findings_doubt(findings);
    return outcome_keep_new(outcome, findings);
}

bool confirm_growth(Runner *runner, const Ladder *ladder, const char *out_dir, Outcome *outcome)
{
    Discovery discovery = {*ladder, version_new(runner->recipe.program[0]),
                           .files = g_ptr_array_new_with_free_func(g_free)};
    bool is_judged = profile_sweep(runner, &discovery);
    if (out_dir)
        keep_profiles_later(&discovery, out_dir, outcome->discoveries.count + 1);
    if (!is_judged || !is_new(runner, &discovery, outcome)) {
        discovery_free(&discovery);
        return is_judged;
    }
    if (out_dir)
        keep_inputs(&discovery, out_dir, outcome->discoveries.count + 1);
    outcome_add(outcome, &discovery);
    if (ladder_has_fault(&discovery.ladder))
        confirm_fault(runner, &discovery.ladder, out_dir, outcome);
    return true;
}

void confirm_fault(Runner *runner, const Ladder *ladder, const char *out_dir, Outcome *outcome)
{
    Probe probe = {&ladder->shape, *ladder_fault(ladder), .wants_words = true};
    if (!outcome_fault_like(outcome, &probe.timing))
        runner_time(runner, &probe, 1, PATIENCE);
    Fault *known = outcome_fault_like(outcome, &probe.timing);
    if (known)
        known->shapes++;
    if (known || !probe.is_done || timing_is_whole(&probe.timing)) {
        g_free(probe.failure);
        return;
    }
    const char *kind = probe.timing.ending == RUN_CRASHED ? "crash" : "limit";
    Fault fault = {ladder->shape, probe.timing, probe.failure, .shapes = 1};
    if (out_dir)
        fault.file =
            keep_input(&fault.shape, probe.timing.n, out_dir, kind, outcome->faults.count + 1);
    LIST_PUSH(outcome->faults, fault);
}
