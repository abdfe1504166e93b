/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/launch/timing.h"

#include "cli/launch/ranks.h"
#include "cli/support/fail.h"

#include <gsl/gsl_statistics.h>

/* Short runs scatter most, and more of them cost little. */
enum { FEWEST_ROUNDS = 3, MOST_ROUNDS = 9, ENOUGH_SECONDS = 3 };

typedef struct {
    double elapsed[MOST_ROUNDS], processor[MOST_ROUNDS];
    size_t count, resident;
    bool has_failed;
} Times;

static Job job_of(const Trial *trial, const Recipe *recipe)
{
    Job job = recipe_job(recipe, trial_filling(trial));
    job.label = g_strconcat(trial->job.label, ", natively", NULL);
    job.log = g_build_filename(trial->folder, "native-stderr", NULL);
    if (recipe->launcher) {
        g_auto(GStrv) launcher = recipe_fill(recipe, recipe->launcher, trial_filling(trial)),
                      program = job.words;
        job.words = ranks_native(launcher, program, trial->folder);
    }
    return job;
}

static void note_time(Times *times, const Job *job)
{
    if (job->failure && !times->has_failed)
        warn("the run at %s, has no time: it %s", job->label, job->failure);
    times->has_failed |= job->failure != NULL;
    times->elapsed[times->count] = job->elapsed;
    times->processor[times->count++] = job->seconds;
    times->resident = MAX(times->resident, job->peak_bytes);
}

/* Under a launcher, the processor time and the memory are not the ranks'. */
static NativeRuns summary_of(Times *times, bool is_launched)
{
    if (times->has_failed || !times->count)
        return (NativeRuns){0};
    uint64_t median = (uint64_t)(gsl_stats_median(times->elapsed, 1, times->count) / NANOSECOND);
    return (NativeRuns){
        (uint64_t)(gsl_stats_min(times->elapsed, 1, times->count) / NANOSECOND), median,
        (uint64_t)(gsl_stats_max(times->elapsed, 1, times->count) / NANOSECOND),
        is_launched ? median
                    : (uint64_t)(gsl_stats_median(times->processor, 1, times->count) / NANOSECOND),
        is_launched ? 0 : times->resident};
}

/* Each round has every size, so that a slow spell of the machine hits them alike. */
int trials_time(Trials *trials, const Recipe *recipe, const JobRules *rules)
{
    JobRules native = *rules;
    native.at_once = 1;
    native.environment = NULL;
    native.show_output = false;
    Times *times = g_new0(Times, trials->count);
    gint64 enough = g_get_monotonic_time() + (gint64)ENOUGH_SECONDS * G_USEC_PER_SEC;
    int interruption = 0;
    for (int round = 0;
         round < MOST_ROUNDS && (round < FEWEST_ROUNDS || g_get_monotonic_time() < enough);
         round++) {
        for (size_t i = 0; i < trials->count && !interruption; i++) {
            if (trials->at[i].job.failure || times[i].has_failed)
                continue;
            Job job = job_of(&trials->at[i], recipe);
            interruption = jobs_run(&job, 1, &native);
            if (!interruption)
                note_time(&times[i], &job);
            job_clear(&job);
        }
    }
    for (size_t i = 0; i < trials->count; i++)
        trials->at[i].native = summary_of(&times[i], recipe->launcher);
    g_free(times);
    return interruption;
}
