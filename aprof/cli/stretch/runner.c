/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/stretch/runner.h"

#include "cli/launch/inputs.h"
#include "cli/support/fail.h"
#include "cli/support/output.h"
#include "cli/support/scratch.h"

#include <gsl/gsl_statistics.h>
#include <math.h>
#include <string.h>

/* Seconds; starting a process scatters by a tenth of it. */
static const double LEAST_VISIBLE = 0.004;

Baseline *runner_baseline(const Runner *runner, const Shape *shape)
{
    Baseline *baseline = runner->baselines.at;
    while (&baseline->sample != shape->sample)
        baseline++;
    return baseline;
}

double runner_visible(const Runner *runner, const Shape *shape)
{
    return fmax(LEAST_VISIBLE, runner_baseline(runner, shape)->seconds);
}

bool runner_is_over(const Runner *runner)
{
    return runner->signal || g_get_monotonic_time() >= runner->rules.deadline;
}

static Job job_for(const Runner *runner, const Probe *probe, const char *scratch, size_t number,
                   int *watch)
{
    g_autoptr(GBytes) input = shape_input(probe->shape, probe->timing.n);
    g_autofree char *file = input_write(input, probe->shape->sample->path, scratch, number);
    Job job = recipe_job(&runner->recipe, (Filling){probe->timing.n, .file = file});
    if (probe->wants_words) {
        job.log = g_strdup_printf("%s/%zu.stderr", scratch, number);
        job.output = g_strdup_printf("%s/%zu.stdout", scratch, number);
    }
    if (watch)
        *watch = input_watch(file, &runner->recipe);
    return job;
}

/* A program that is denied memory fails in its own way, with less than the limit in hand if it
 * grows by doubling. */
static Ending ending_of(const Runner *runner, const Job *job, const Baseline *baseline)
{
    bool is_usual = !job->failure || (job->status && job->status == baseline->status);
    if (job->stopped)
        return RUN_OUT_OF_TIME;
    if (!is_usual && job->peak_bytes >= runner->rules.memory / 4)
        return RUN_OUT_OF_MEMORY;
    return job->signal ? RUN_CRASHED : is_usual ? RUN_ACCEPTED : RUN_REFUSED;
}

/* A backtrace takes its time whatever the input was. */
static void discount_refusal(Runner *runner, Probe *probe)
{
    Timing *timing = &probe->timing;
    if (!probe->is_done || !timing->n || timing->ending != RUN_REFUSED)
        return;
    double seconds = fmax(0, timing->seconds);
    runner->refusal = runner->refusals++ ? fmin(runner->refusal, seconds) : seconds;
    if (runner->refusals >= BASELINE_RUNS)
        timing->seconds -= runner->refusal;
}

static void run(Runner *runner, Probe *probes, size_t count, double timeout, int *watch)
{
    if (runner_is_over(runner))
        return;
    g_autofree char *scratch = output_scratch_folder();
    g_autofree Job *jobs = g_new(Job, count);
    for (size_t i = 0; i < count; i++)
        jobs[i] = job_for(runner, &probes[i], scratch, i, watch);
    JobRules rules = runner->rules;
    rules.timeout = timeout;
    runner->signal = jobs_run(jobs, count, &rules);
    for (size_t i = 0; i < count; i++) {
        const Baseline *baseline = runner_baseline(runner, probes[i].shape);
        Job *job = &jobs[i];
        if (job->ended && !job->first)
            fail("%s %s", runner->recipe.program[0], job->failure);
        runner->runs += job->ended;
        probes[i].is_done = job->ended;
        probes[i].timing =
            (Timing){probes[i].timing.n, job->seconds - baseline->seconds,
                     ending_of(runner, job, baseline), job->signal ? job->signal : job->status};
        discount_refusal(runner, &probes[i]);
        if (probes[i].wants_words)
            probes[i].failure = g_steal_pointer(&job->failure);
        job_clear(job);
    }
    scratch_remove(scratch);
}

void runner_time(Runner *runner, Probe *probes, size_t count, double seconds)
{
    static const double SLACK = 0.03; /* seconds that a busy machine may make a process wait */
    double timeout = 0;
    for (const Probe *probe = probes; probe < probes + count; probe++)
        timeout =
            fmax(timeout, 2 * (runner_baseline(runner, probe->shape)->elapsed + runner->refusal) +
                              fmax(seconds, SLACK + 12 * runner_visible(runner, probe->shape)));
    run(runner, probes, count, ceil(100 * timeout) / 100, NULL); /* a message may give it */
}

static Probe time_sample(Runner *runner, Baseline *baseline, double timeout, int *watch)
{
    Probe probe = {&(Shape){.sample = &baseline->sample}, .wants_words = watch};
    gint64 began = g_get_monotonic_time();
    run(runner, &probe, 1, timeout, watch);
    probe.shape = NULL;
    if (!probe.is_done || !timing_is_whole(&probe.timing))
        return probe;
    double elapsed = (double)(g_get_monotonic_time() - began) / G_USEC_PER_SEC,
           sorted[BASELINE_RUNS];
    baseline->elapsed = baseline->runs ? (baseline->elapsed + elapsed) / 2 : elapsed;
    baseline->recent[baseline->runs++ % BASELINE_RUNS] = baseline->seconds + probe.timing.seconds;
    memcpy(sorted, baseline->recent, sizeof sorted);
    baseline->seconds = gsl_stats_median(sorted, 1, MIN(baseline->runs, BASELINE_RUNS));
    return probe;
}

void runner_refresh(Runner *runner)
{
    Baseline *oldest = runner->baselines.at;
    LIST_EACH (baseline, runner->baselines)
        oldest = baseline->runs < oldest->runs ? baseline : oldest;
    time_sample(runner, oldest, 1 + 4 * oldest->elapsed, NULL);
}

static void try_sample(Runner *runner, Baseline *baseline)
{
    static const double LONGEST = 10; /* seconds; a program that is slower allows no search */
    const char *program = runner->recipe.program[0], *path = baseline->sample.path;
    int watch = -1;
    Probe probe = time_sample(runner, baseline, LONGEST, &watch);
    bool was_read = input_was_read(watch);
    if (!probe.is_done && !runner->signal)
        fail("the budget ran out before %s had finished with %s itself; give a smaller sample or a "
             "larger --budget",
             program, path);
    if (!probe.is_done) {
        g_free(probe.failure);
        return;
    }
    if (!timing_is_whole(&probe.timing) || (probe.failure && !was_read))
        fail(
            "%s fails on %s itself, so nothing can be stretched: it %s. Its limit was --memory=%zu",
            program, path, probe.failure, runner->rules.memory >> 20);
    if (!was_read)
        input_fail_unread(&runner->recipe);
    baseline->status = probe.timing.code;
    baseline->complaint = probe.failure;
    time_sample(runner, baseline, LONGEST, NULL); /* the first may have waited for the disk */
    time_sample(runner, baseline, LONGEST, NULL);
}

void runner_start(Runner *runner, char *const *paths)
{
    for (; *paths; paths++)
        LIST_PUSH(runner->baselines, (Baseline){.sample = input_read_sample(*paths)});
    recipe_check(&runner->recipe, (Filling){.file = runner->baselines.at->sample.path});
    jobs_hold_signals();
    LIST_EACH (baseline, runner->baselines)
        try_sample(runner, baseline);
}

void runner_free(Runner *runner)
{
    LIST_EACH (baseline, runner->baselines) {
        sample_clear(&baseline->sample);
        g_free(baseline->complaint);
    }
    LIST_FREE(runner->baselines);
}
