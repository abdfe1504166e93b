/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/launch/trials.h"

#include "cli/launch/collect.h"
#include "cli/launch/launch.h"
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

static Trials in_order(const char *sizes, const char *inputs)
{
    if (!sizes == !inputs || (inputs && !*inputs))
        fail("give either --sizes=1000,2000,4000,8000 or --inputs=FILE,FILE,...");
    Trials trials = {0};
    g_autoptr(GArray) counts = sizes ? option_counts("sizes", sizes) : NULL;
    for (size_t i = 0; counts && i < counts->len; i++)
        LIST_PUSH(trials, (Trial){.workload = g_array_index(counts, uint64_t, i)});
    g_auto(GStrv) files = g_strsplit(inputs ? inputs : "", ",", -1);
    for (char **file = files; *file; file++)
        LIST_PUSH(trials, (Trial){.workload = size_of_input(*file), .file = g_strdup(*file)});
    REQUIRE(trials.count);
    LIST_SORT(trials, by_workload);
    for (size_t i = 1; i < trials.count; i++)
        if (trials.at[i].workload == trials.at[i - 1].workload)
            fail("two runs have the workload %" G_GUINT64_FORMAT "; give each size once",
                 trials.at[i].workload);
    return trials;
}

/* Replaces {n} and {file}. A file's name goes in last, so that braces in it stay as they are. */
static char *fill(const char *text, const Trial *trial, bool for_shell)
{
    if (!text)
        return NULL;
    GString *filled = g_string_new(text);
    g_autofree char *n = g_strdup_printf("%" G_GUINT64_FORMAT, trial->workload);
    g_string_replace(filled, "{n}", n, 0);
    if (trial->file) {
        g_autofree char *quoted = g_shell_quote(trial->file);
        g_string_replace(filled, "{file}", for_shell ? quoted : trial->file, 0);
    }
    return g_string_free(filled, FALSE);
}

/* A shell's ${name} and Valgrind's %q{NAME} are not meant for us. */
static void check_placeholders(const Recipe *recipe, bool has_files)
{
    g_autofree char *words = g_strjoinv(" ", recipe->program);
    g_autofree char *all =
        g_strjoin(" ", words, recipe->prepare ? recipe->prepare : "", recipe->input, NULL);
    g_autoptr(GRegex) braces =
        g_regex_new("(?<![$@%]|%q)\\{[A-Za-z_][\\w:-]*\\}", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(braces, all, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 0);
        if (!g_str_equal(name, "{n}") && !(has_files && g_str_equal(name, "{file}")))
            warn("%s is passed on as it is: the only placeholder%s", name,
                 has_files ? "s are {n} and {file}" : " is {n}");
    }
    const char *needed = has_files ? "{file}" : "{n}";
    if (!strstr(all, needed))
        fail("every run would be the same: put %s in the program's arguments, --stdin or --prepare",
             needed);
}

static char *kept_path(const Trial *trial, const Recipe *recipe)
{
    return g_strdup_printf("%s/%s.%" G_GUINT64_FORMAT ".aprof", recipe->out_dir,
                           file_name(recipe->program[0]), trial->workload);
}

Trials trials_plan(const char *sizes, const char *inputs, const Recipe *recipe)
{
    Trials trials = in_order(sizes, inputs);
    check_placeholders(recipe, inputs);
    g_autofree char *first = fill(recipe->program[0], &trials.at[0], false);
    launch_check(recipe->options, recipe->prepare && strchr(first, '/') ? NULL : first);
    if (recipe->out_dir && g_mkdir_with_parents(recipe->out_dir, 0777) != 0)
        fail("cannot make the folder %s: %s", recipe->out_dir, g_strerror(errno));
    for (size_t i = 0; recipe->out_dir && i < trials.count; i++) {
        g_autofree char *path = kept_path(&trials.at[i], recipe);
        output_check_profile(path);
    }
    return trials;
}

void trials_free(Trials *trials)
{
    LIST_EACH (trial, *trials) {
        g_free(trial->file);
        g_free(trial->folder);
        g_strfreev(trial->program);
    }
    LIST_FREE(*trials);
}

Job trial_job(Trial *trial, const Recipe *recipe)
{
    trial->folder = collect_folder();
    trial->program = g_strdupv(recipe->program);
    for (size_t i = 0; recipe->program[i]; i++) {
        g_free(trial->program[i]);
        trial->program[i] = fill(recipe->program[i], trial, false);
    }
    /* A killed Valgrind would leave its debugger's pipes behind. */
    GStrv words = launch_words(recipe->options, trial->program, trial->folder, false);
    return (Job){.label = fill(trial->file ? "{file}" : "{n}", trial, false),
                 .prepare = fill(recipe->prepare, trial, true),
                 .words = words,
                 .input = fill(recipe->input, trial, false),
                 .log = g_build_filename(trial->folder, "stderr", NULL)};
}

/* If there is no profile, the job's failure says why. */
static void gather(const Trial *trial, Job *job, Sweep *sweep)
{
    Profile *profile =
        job->failure ? NULL : collect_profiles(trial->folder, trial->program, job->first);
    if (profile) {
        profile->run.workload = trial->workload;
        sweep_add(sweep, trial->workload, profile);
        return;
    }
    if (!job->failure) {
        g_autofree char *words = job_last_words(job);
        job->failure = g_strconcat("left no profile", words, NULL);
    }
    warn("the run at %s is left out: it %s", job->label, job->failure);
}

/* grep, diff and linters exit with 1 when all is well. A Valgrind that fails leaves no profile. */
static void suggest_statuses(const Trials *trials, const Job *jobs)
{
    g_autoptr(GString) list = g_string_new(NULL);
    bool is_listed[COUNT_OF((JobRules){0}.ok_statuses)] = {true};
    for (size_t i = 0; i < trials->count; i++) {
        g_auto(GStrv) files = load_folder_listing(trials->at[i].folder);
        if (*files && !is_listed[jobs[i].status])
            g_string_append_printf(list, "%s%d", list->len ? "," : "", jobs[i].status);
        is_listed[jobs[i].status] |= *files != NULL;
    }
    if (list->len)
        warn("if that exit status is normal for the program, add --ok-status=%s", list->str);
}

/* An earlier sweep's profile must not stand in for a run that is left out. */
static void set_aside(const char *path)
{
    g_autofree char *aside = g_strconcat(path, ".old", NULL);
    if (output_may_be_profile(aside) && rename(path, aside) == 0)
        warn("%s is of an earlier sweep, and is now %s", path, aside);
}

void trials_gather(const Trials *trials, Job *jobs, const Recipe *recipe, Sweep *sweep)
{
    for (size_t i = 0; i < trials->count; i++)
        gather(&trials->at[i], &jobs[i], sweep);
    suggest_statuses(trials, jobs);
    LIST_EACH (run, sweep->runs) {
        for (size_t i = 0; i < trials->count; i++)
            if (jobs[i].failure)
                profile_warn(run->profile,
                             (Warning){jobs[i].stopped ? WARNING_STOPPED_RUN : WARNING_FAILED_RUN,
                                       trials->at[i].workload, jobs[i].failure});
        profile_normalize(run->profile);
    }
    for (size_t i = 0; recipe->out_dir && i < trials->count; i++) {
        g_autofree char *path = kept_path(&trials->at[i], recipe);
        if (!jobs[i].failure)
            output_profile(sweep_profile_at(sweep, trials->at[i].workload), path);
        else if (sweep->runs.count || jobs[i].first)
            set_aside(path);
    }
}
