/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/stretch/confirm.h"

#include "analysis/search/edits.h"
#include "cli/launch/inputs.h"
#include "cli/launch/launch.h"
#include "cli/support/fail.h"
#include "cli/support/load.h"
#include "cli/support/scratch.h"

#include <math.h>
#include <string.h>

static const double PATIENCE =
    3; /* seconds for a run that should take one, or that seems to hang */

static bool time_one(Runner *runner, Ladder *ladder, uint64_t n)
{
    Probe probe = {&ladder->shape, .timing.n = n};
    runner_time(runner, &probe, 1, 0);
    if (probe.is_done)
        ladder->timings[ladder->count++] = probe.timing;
    return probe.is_done;
}

/* A cut that makes it far slower has hit on another cause, which gets its own turn. */
static bool is_as_slow(const Probe *probe, const Timing *before)
{
    const Timing *now = &probe->timing;
    return probe->is_done && now->ending <= before->ending && now->seconds * 2 >= before->seconds &&
           now->seconds <= 2 * before->seconds;
}

/* Goes once through the cuts, several at a time. One that holds changes the list, but those that
 * failed before it would mostly fail again. */
static Shape shortest_as_slow(Runner *runner, Shape shape, Timing timing, size_t *runs_left)
{
    size_t width = runner->rules.at_once;
    g_autofree Probe *probes = g_new(Probe, width);
    Shapes cuts = shape_cuts(&shape);
    for (size_t left = cuts.count; left && *runs_left >= width; *runs_left -= width) {
        size_t count = MIN(width, left), held = 0;
        for (size_t i = 0; i < count; i++)
            probes[i] = (Probe){&cuts.at[cuts.count - left + i], .timing.n = timing.n};
        runner_time(runner, probes, count, 0);
        while (held < count && !is_as_slow(&probes[held], &timing))
            held++;
        if (held == count) {
            left -= count;
            continue;
        }
        shape = *probes[held].shape;
        timing = probes[held].timing;
        LIST_FREE(cuts);
        cuts = shape_cuts(&shape);
        left = MIN(left, cuts.count);
    }
    LIST_FREE(cuts);
    return shape;
}

void confirm_shorten(Runner *runner, Ladder *ladder)
{
    static const double SECONDS = 1; /* to spend on it, on each core */
    const Timing *top = ladder_top(ladder);
    double each = runner_baseline(runner, &ladder->shape)->elapsed + ladder->visible;
    size_t runs_left = runner->rules.at_once * (size_t)CLAMP(SECONDS / each, 4, 60);
    Ladder shorter = {shortest_as_slow(runner, ladder->shape, *top, &runs_left), true,
                      .visible = ladder->visible};
    if (shape_step(&shorter.shape) == shape_step(&ladder->shape))
        return;
    for (uint64_t n = top->n; n && time_one(runner, &shorter, n);)
        n = ladder_next(&shorter);
    if (shorter.count && ladder_suspicion(&shorter))
        *ladder = shorter;
}

/* Returns false if the search ended first. */
static bool sweep(Runner *runner, Discovery *discovery)
{
    enum { TOOL_MEMORY = 4, TOOL_SLOWDOWN = 200, TOOL_START_SECONDS = 15 };
    const Ladder *ladder = &discovery->ladder;
    uint64_t sizes[SWEEP_SIZES];
    ladder_sweep_sizes(ladder, sizes);
    g_auto(Trials) trials = {0};
    for (size_t i = 0; i < SWEEP_SIZES; i++)
        LIST_PUSH(trials, (Trial){.workload = sizes[i]});
    inputs_of_shape(&trials, &ladder->shape, NULL);
    g_auto(GStrv) environment = launch_environment();
    JobRules rules = runner->rules;
    rules.environment = environment;
    rules.memory *= TOOL_MEMORY;
    rules.timeout = TOOL_START_SECONDS + TOOL_SLOWDOWN * ladder->visible;
    memset(rules.ok_statuses, true, sizeof rules.ok_statuses); /* a refusal may be slow too */
    runner->signal = trials_run(&trials, &runner->recipe, &rules);
    LIST_EACH (trial, trials) {
        if (!trial->job.ended)
            return false;
        discovery->statuses[trial->job.status] = true;
    }
    runner->runs += trials.count;
    trials_gather(&trials, &runner->recipe, discovery->version.sweep);
    if (!discovery->version.sweep->runs.count && !trials.at->job.stopped && !trials.at->job.signal)
        fail("%s runs by itself, but not under Valgrind: it %s", runner->recipe.program[0],
             trials.at->job.failure);
    return true;
}

/* Each step times two sizes, so that the last says whether the growth goes on. */
static void time_to_one_second(Runner *runner, Discovery *discovery, const Fit *fit)
{
    static const double NEAR_ENOUGH = 0.6, LARGEST_BYTES = 64 << 20;
    Ladder *ladder = &discovery->ladder;
    const Timing start = *ladder_top(ladder);
    double goal = fmax(1 - runner_baseline(runner, &ladder->shape)->seconds, start.seconds);
    ladder->timings[0] = start;
    ladder->count = 1;
    while (ladder_top(ladder)->seconds < NEAR_ENOUGH * goal && !runner_is_over(runner)) {
        const Timing *top = ladder_top(ladder), *fault = ladder_fault(ladder);
        double n = fmin(round(ladder_size_for(ladder, fit, goal)),
                        LARGEST_BYTES / (double)shape_step(&ladder->shape));
        if (fault && fault->ending == RUN_OUT_OF_TIME)
            n = fmin(n, sqrt((double)top->n * (double)fault->n));
        if (fault && fault->ending == RUN_OUT_OF_TIME && (uint64_t)n <= top->n)
            break;
        if ((fault && fault->ending != RUN_OUT_OF_TIME) || ladder_levels_off(ladder) ||
            ladder->count + 2 > MOST_TIMINGS || n >= LARGEST_BYTES)
            return;
        if ((uint64_t)n <= top->n)
            break;
        Probe probes[] = {{&ladder->shape, .timing.n = (uint64_t)n},
                          {&ladder->shape, .timing.n = (uint64_t)ceil(n / 3)}};
        runner_time(runner, probes, COUNT_OF(probes), PATIENCE);
        for (size_t i = 0; probes[0].is_done && probes[1].is_done && i < COUNT_OF(probes); i++)
            ladder->timings[ladder->count++] = probes[i].timing;
    }
    discovery->one_second = ceil(ladder_size_for(ladder, fit, goal));
}

static char *keep(const Shape *shape, uint64_t n, const char *out_dir, const char *kind,
                  size_t number)
{
    g_autoptr(GBytes) input = shape_input(shape, n);
    g_autofree char *stem = g_strdup_printf("%s-%zu", kind, number);
    return input_keep(input, shape->sample->path, out_dir, stem, n);
}

static void keep_inputs(Discovery *discovery, const char *out_dir, size_t number)
{
    const Shape *shape = &discovery->ladder.shape;
    uint64_t n = 0;
    LIST_EACH (run, discovery->version.sweep->runs)
        g_ptr_array_add(discovery->files, keep(shape, n = run->workload, out_dir, "slow", number));
    if (ladder_top(&discovery->ladder)->n > n)
        g_ptr_array_add(discovery->files,
                        keep(shape, ladder_top(&discovery->ladder)->n, out_dir, "slow", number));
}

static bool is_new(Runner *runner, Discovery *discovery, const Outcome *outcome)
{
    Findings *findings = &discovery->findings;
    if (discovery->version.sweep->runs.count < SWEEP_FEWEST_RUNS)
        return false;
    load_finish(&discovery->version, WITH_SWEEP | SHOWS_WARNINGS);
    *findings = findings_of(discovery->version.profile, discovery->version.sweep);
    if (!outcome_keep_new(outcome, findings))
        return false;
    const Finding *first = findings->list.count ? findings->list.at : findings->leads.at;
    time_to_one_second(runner, discovery, &first->growth.fits[0]);
    if (ladder_levels_off(&discovery->ladder))
        discovery_doubt(discovery);
    return outcome_keep_new(outcome, findings);
}

bool confirm_growth(Runner *runner, const Ladder *ladder, const char *out_dir, Outcome *outcome)
{
    if (runner_is_over(runner))
        return false;
    Discovery discovery = {*ladder, version_new(runner->recipe.program[0]),
                           .files = g_ptr_array_new_with_free_func(g_free)};
    bool is_judged = sweep(runner, &discovery);
    if (!is_judged || !is_new(runner, &discovery, outcome)) {
        discovery_free(&discovery);
        return is_judged;
    }
    if (out_dir)
        keep_inputs(&discovery, out_dir, outcome->discoveries.count + 1);
    outcome_add(outcome, &discovery);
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
        fault.file = keep(&fault.shape, probe.timing.n, out_dir, kind, outcome->faults.count + 1);
    LIST_PUSH(outcome->faults, fault);
}
