/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/launch/trials.h"

#include "cli/launch/collect.h"
#include "cli/launch/launch.h"
#include "cli/launch/ranks.h"
#include "cli/support/command.h"
#include "cli/support/load.h"
#include "cli/support/output.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static int by_workload(const void *a, const void *b)
{
    return compare_numbers(((const Trial *)a)->workload, ((const Trial *)b)->workload);
}

static uint64_t size_of_input(const char *file)
{
    struct stat status;
    if (stat(file, &status) != 0)
        fail("cannot read %s: %s", file, g_strerror(errno));
    if (!S_ISREG(status.st_mode) || !status.st_size)
        fail("%s has no size to serve as the workload; --inputs takes files that are not empty",
             file);
    return (uint64_t)status.st_size;
}

Trials trials_listed(const char *sizes, const char *inputs)
{
    if (!sizes == !inputs || (inputs && !*inputs))
        fail("give either --sizes=1000,2000,4000,8000, --inputs=FILE,FILE,..., --shrink=FILE or "
             "--param");
    Trials trials = {0};
    g_autoptr(GArray) counts = sizes ? option_counts("sizes", sizes) : NULL;
    for (size_t i = 0; counts && i < counts->len; i++)
        LIST_PUSH(trials, (Trial){.workload = g_array_index(counts, uint64_t, i)});
    g_auto(GStrv) files = g_strsplit(inputs ? inputs : "", ",", -1);
    for (char **file = files; *file; file++)
        LIST_PUSH(trials, (Trial){.workload = size_of_input(*file),
                                  .label = g_strdup(*file),
                                  .file = g_strdup(*file)});
    REQUIRE(trials.count);
    LIST_SORT(trials, by_workload);
    for (size_t i = 1; i < trials.count; i++)
        if (trials.at[i].workload == trials.at[i - 1].workload)
            fail("two runs have the workload %" G_GUINT64_FORMAT "; give each size once",
                 trials.at[i].workload);
    return trials;
}

char *trial_kept_path(const Trial *trial, const Recipe *recipe)
{
    g_autofree char *size = trial->workload ? g_strdup_printf("%" G_GUINT64_FORMAT, trial->workload)
                                            : g_strdup(trial->label);
    return g_strdup_printf("%s/%s.%s.aprof", recipe->out_dir, file_name(recipe->program[0]), size);
}

void trials_check(const Trials *trials, const Recipe *recipe)
{
    recipe_check(recipe, trial_filling(trials->at));
    if (!recipe->out_dir)
        return;
    output_make_folder(recipe->out_dir);
    LIST_EACH (trial, *trials) {
        g_autofree char *path = trial_kept_path(trial, recipe);
        output_check_profile(path);
    }
}

void trials_free(Trials *trials)
{
    LIST_EACH (trial, *trials) {
        g_free(trial->label);
        g_free(trial->file);
        g_free(trial->folder);
        g_strfreev(trial->program);
        job_clear(&trial->job);
    }
    LIST_FREE(*trials);
}

static Job job_of(Trial *trial, const Recipe *recipe)
{
    Job job = recipe_job(recipe, trial_filling(trial));
    trial->folder = collect_folder();
    trial->program = job.words;
    g_auto(GStrv) launcher =
        recipe->launcher ? recipe_fill(recipe, recipe->launcher, trial_filling(trial)) : NULL;
    /* A killed Valgrind would leave its debugger's pipes behind. */
    job.words = launcher ? ranks_profiled(launcher, recipe->options, trial->program, trial->folder)
                         : launch_words(recipe->options, trial->program, trial->folder, false);
    job.label = trial->label ? g_strdup(trial->label)
                             : g_strdup_printf("%" G_GUINT64_FORMAT, trial->workload);
    job.log = g_build_filename(trial->folder, "stderr", NULL);
    job.output = trial->keeps_output ? g_build_filename(trial->folder, "stdout", NULL) : NULL;
    return job;
}

int trials_run(Trials *trials, const Recipe *recipe, const JobRules *rules)
{
    g_autofree Job *jobs = g_new(Job, trials->count);
    for (size_t i = 0; i < trials->count; i++)
        jobs[i] = job_of(&trials->at[i], recipe);
    int interruption = jobs_run(jobs, trials->count, rules);
    for (size_t i = 0; i < trials->count; i++)
        trials->at[i].job = jobs[i];
    return interruption;
}

/* If there is no profile, the job's failure says why. */
static Profile *gather(Trial *trial, const Recipe *recipe, Sweep *sweep)
{
    Job *job = &trial->job;
    Profile *profile = job->failure ? NULL
                       : recipe->launcher
                           ? ranks_gather(trial->folder, trial->program)
                           : collect_profiles(trial->folder, trial->program, job->first);
    if (profile) {
        profile->run.workload = trial->workload;
        profile->run.native = trial->native;
        profile->run.shape = recipe->shape;
        memcpy(profile->run.parameters, trial->parameters, sizeof trial->parameters);
        sweep_add(sweep, trial->workload, profile);
    } else if (!job->failure) {
        g_autofree char *words = job_last_words(job);
        job->failure = g_strconcat("left no profile", words, NULL);
    }
    return profile;
}

static void warn_of_failure(Profile *profile, const Trial *trial)
{
    const Job *job = &trial->job;
    g_autofree char *sentence =
        g_strdup_printf("The run at %s is left out: it %s.", job->label, job->failure);
    profile_warn(profile, (Warning){job->stopped ? WARNING_STOPPED_RUN : WARNING_FAILED_RUN,
                                    trial->workload, trial->workload ? job->failure : sentence});
}

/* An earlier sweep's profile must not stand in for a run that is left out. */
static void set_aside(const char *path)
{
    if (output_set_aside(path))
        warn("%s is of an earlier sweep, and is now %s.old", path, path);
}

void trials_gather(Trials *trials, const Recipe *recipe, Sweep *sweep)
{
    g_autoptr(GPtrArray) profiles = g_ptr_array_new();
    LIST_EACH (trial, *trials)
        g_ptr_array_add(profiles, gather(trial, recipe, sweep));
    SWEEP_EACH (run, sweep) {
        LIST_EACH (trial, *trials)
            if (trial->job.failure)
                warn_of_failure(run->profile, trial);
        profile_normalize(run->profile);
    }
    for (size_t i = 0; recipe->out_dir && i < trials->count; i++) {
        g_autofree char *path = trial_kept_path(&trials->at[i], recipe);
        if (profiles->pdata[i])
            output_profile(profiles->pdata[i], path);
        else if (sweep_all(sweep)->count || trials->at[i].job.first)
            set_aside(path);
    }
}

static bool is_of_other_workload(const char *path, const Trials *trials, const Recipe *recipe)
{
    g_autofree char *start = g_strconcat(file_name(recipe->program[0]), ".", NULL);
    if (!g_str_has_prefix(file_name(path), start))
        return false;
    LIST_EACH (trial, *trials) {
        g_autofree char *kept = trial_kept_path(trial, recipe);
        if (g_str_equal(file_name(kept), file_name(path)))
            return false;
    }
    return g_regex_match_simple("^(\\d+|\\w+=\\d+,\\w+=\\d+)\\.aprof$",
                                file_name(path) + strlen(start), G_REGEX_RAW, 0);
}

void trials_tell_earlier(const Trials *trials, const Recipe *recipe, bool may_belong)
{
    g_auto(GStrv) paths = load_folder_listing(recipe->out_dir);
    for (char **path = paths; *path; path++) {
        if (!is_of_other_workload(*path, trials, recipe))
            continue;
        if (may_belong)
            warn("%s is of an earlier sweep, and will be read with this one", *path);
        else
            set_aside(*path);
    }
}

/* grep, diff and linters exit with 1 when all is well. A Valgrind that fails leaves no profile. */
void trials_tell_failures(const Trials *trials)
{
    g_autoptr(GString) list = g_string_new(NULL);
    bool is_listed[COUNT_OF((JobRules){0}.ok_statuses)] = {true};
    LIST_EACH (trial, *trials) {
        const Job *job = &trial->job;
        if (!job->failure)
            continue;
        warn("the run at %s is left out: it %s", job->label, job->failure);
        g_auto(GStrv) files = load_folder_listing(trial->folder);
        if (*files && !is_listed[job->status])
            g_string_append_printf(list, "%s%d", list->len ? "," : "", job->status);
        is_listed[job->status] |= *files != NULL;
    }
    if (list->len)
        warn("if that exit status is normal for the program, add --ok-status=%s", list->str);
}
