/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/stretch/profiling.h"

#include "cli/launch/collect.h"
#include "cli/launch/inputs.h"
#include "cli/launch/launch.h"
#include "cli/support/fail.h"
#include "cli/support/output.h"
#include "cli/support/scratch.h"

#include <string.h>

enum { TOOL_MEMORY = 4, TOOL_SLOWDOWN = 500, TOOL_START_SECONDS = 15 }; /* all generous */

static void add_trial(Trials *trials, const Shape *shape, uint64_t n, const char *scratch)
{
    g_autoptr(GBytes) input = shape_input(shape, n);
    Trial trial = {n, .file = input_write(input, shape->sample->path, scratch, trials->count)};
    LIST_PUSH(*trials, trial);
}

static bool run(Runner *runner, Trials *trials, double visible)
{
    if (runner_is_over(runner))
        return false;
    g_auto(GStrv) environment = launch_environment();
    JobRules rules = runner->rules;
    rules.environment = environment;
    rules.memory *= TOOL_MEMORY;
    rules.timeout = TOOL_START_SECONDS + TOOL_SLOWDOWN * visible;
    memset(rules.ok_statuses, true, sizeof rules.ok_statuses);
    runner->signal = trials_run(trials, &runner->recipe, &rules);
    bool have_ended = true;
    LIST_EACH (trial, *trials) {
        runner->runs += trial->job.ended;
        have_ended &= trial->job.ended;
    }
    return have_ended;
}

static void clean_up(Trials *trials, char *scratch)
{
    LIST_EACH (trial, *trials)
        if (trial->folder)
            collect_remove(trial->folder);
    trials_free(trials);
    scratch_remove(scratch);
    g_free(scratch);
}

bool profile_sweep(Runner *runner, Discovery *discovery)
{
    const Ladder *ladder = &discovery->ladder;
    uint64_t sizes[SWEEP_SIZES];
    ladder_sweep_sizes(ladder, sizes);
    char *scratch = output_scratch_folder();
    Trials trials = {0};
    for (size_t i = SWEEP_SIZES; i--;) /* the longest first, so that the cores end together */
        add_trial(&trials, &ladder->shape, sizes[i], scratch);
    bool is_done = run(runner, &trials, ladder->visible);
    if (is_done)
        trials_gather(&trials, &runner->recipe, discovery->version.sweep);
    LIST_EACH (trial, trials)
        discovery->statuses[trial->job.status] = true;
    const Job *job = &trials.at[0].job;
    if (is_done && !discovery->version.sweep->runs.count && !job->stopped && !job->signal)
        fail("%s runs by itself, but not under Valgrind: it %s", runner->recipe.program[0],
             job->failure);
    clean_up(&trials, scratch);
    return is_done;
}

void profile_briefly(Runner *runner, const Ladder *const *ladders, size_t count, HotSpots *spots,
                     bool *are_explained)
{
    char *scratch = output_scratch_folder();
    Trials trials = {0};
    for (size_t i = 0; i < count; i++) {
        uint64_t sizes[SWEEP_SIZES];
        ladder_sweep_sizes(ladders[i], sizes);
        for (size_t k = 1; k <= BRIEF_RUNS; k++)
            add_trial(&trials, &ladders[i]->shape, sizes[SWEEP_SIZES - k], scratch);
    }
    bool is_done = run(runner, &trials, ladders[0]->visible);
    for (size_t i = 0; is_done && i < count; i++) {
        g_autoptr(Sweep) sweep = g_new0(Sweep, 1);
        trials_gather(&(Trials){trials.at + i * BRIEF_RUNS, .count = BRIEF_RUNS}, &runner->recipe,
                      sweep);
        are_explained[i] = sweep->runs.count == BRIEF_RUNS && hot_spots_explain(spots, sweep);
    }
    clean_up(&trials, scratch);
}
