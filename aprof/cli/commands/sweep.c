/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/support/command.h"
#include "cli/support/jobs.h"
#include "cli/support/launch.h"
#include "cli/support/load.h"
#include "cli/support/output.h"
#include "render/text/report.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

/* One run of the sweep. */
typedef struct {
    uint64_t workload;
    char *file;    /* for {file}, or NULL */
    char *folder;  /* where its processes write */
    GStrv program; /* with the placeholders filled */
} Trial;

typedef LIST(Trial) Trials;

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

static Trials plan(const char *sizes, const char *inputs)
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

static void require_placeholder(char **program, const char *prepare, const char *input, bool files)
{
    g_autofree char *words = g_strjoinv(" ", program);
    g_autofree char *all = g_strjoin(" ", words, prepare ? prepare : "", input, NULL);
    const char *placeholder = files ? "{file}" : "{n}";
    if (!strstr(all, placeholder))
        fail("every run would be the same: put %s in the program's arguments, --stdin or --prepare",
             placeholder);
}

static Job job_of(Trial *trial, char **options, char **program, const char *prepare,
                  const char *input)
{
    trial->folder = scratch_folder();
    trial->program = g_strdupv(program);
    for (size_t i = 0; program[i]; i++) {
        g_free(trial->program[i]);
        trial->program[i] = fill(program[i], trial, false);
    }
    /* A killed Valgrind would leave its debugger's pipes behind. */
    GStrv words = launch_words(options, trial->program, trial->folder, false);
    return (Job){.label = fill(trial->file ? "{file}" : "{n}", trial, false),
                 .prepare = fill(prepare, trial, true),
                 .words = words,
                 .input = fill(input, trial, false),
                 .log = g_build_filename(trial->folder, "stderr", NULL)};
}

/* The run's profile; or NULL, and then the job's failure says why. */
static Profile *collect(const Trial *trial, Job *job)
{
    Profile *profile = job->failure ? NULL : launch_collect(trial->folder, trial->program);
    if (profile)
        profile->run.workload = trial->workload;
    else if (!job->failure)
        job->failure = g_strdup("left no profile");
    return profile;
}

static void keep(const Profile *profile, const char *folder, const char *program)
{
    g_autofree char *path = g_strdup_printf("%s/%s.%" G_GUINT64_FORMAT ".aprof", folder,
                                            file_name(program), profile->run.workload);
    output_profile(profile, path);
}

/* `folder` is where to keep the profiles, or NULL. */
static void report_runs(const Trials *trials, Job *jobs, const char *folder, char **program,
                        ReportOptions view)
{
    g_auto(Version) version = version_new(program[0]);
    g_autoptr(json_t) left_out = view.left_out = json_array();
    for (size_t i = 0; i < trials->count; i++) {
        Profile *profile = collect(&trials->at[i], &jobs[i]);
        if (profile) {
            if (folder)
                keep(profile, folder, program[0]);
            sweep_add(version.sweep, trials->at[i].workload, profile);
            continue;
        }
        warn("the run at %s is left out: it %s", jobs[i].label, jobs[i].failure);
        json_array_append_new(left_out,
                              json_pack("{so so}", "workload", json_count(trials->at[i].workload),
                                        "reason", json_text(jobs[i].failure)));
    }
    if (!version.sweep->runs.count)
        fail("no run succeeded; --show-output shows what the program says");
    if (version.sweep->runs.count < SWEEP_FEWEST_RUNS)
        warn("it takes %d runs to judge growth against the workload, so only the largest is judged",
             SWEEP_FEWEST_RUNS);
    load_finish(&version);
    g_autofree char *command = g_strjoinv(" ", program);
    version.profile->run.command = profile_text(version.profile, command);
    report_print(stdout, version.profile, version.sweep, &view);
}

static void make_folder(const char *wanted)
{
    if (g_mkdir_with_parents(wanted, 0777) != 0)
        fail("cannot make the folder %s: %s", wanted, g_strerror(errno));
    g_autofree char *probe = g_build_filename(wanted, "PROG.N.aprof", NULL);
    output_check(probe);
}

static int sweep(const Command *command, char **words)
{
    g_autofree char *sizes = NULL, *inputs = NULL, *prepare = NULL, *input = NULL, *out_dir = NULL;
    g_autofree char *at_once = NULL, *timeout = NULL, *format = NULL, *top = NULL;
    gboolean show_output = FALSE;
    const GOptionEntry options[] = {
        OPTION_TEXT("sizes", 0, &sizes, "A,B,...", "The workloads; each replaces {n}"),
        OPTION_TEXT("inputs", 0, &inputs, "F,G,...",
                    "Files for {file}; their bytes are the workloads"),
        OPTION_TEXT("prepare", 0, &prepare, "CMD", "A shell command that makes each run's input"),
        OPTION_TEXT("stdin", 0, &input, "FILE", "The program's stdin, as in --stdin={file}"),
        OPTION_TEXT("out-dir", 0, &out_dir, "DIR", "Keep the profiles here, as PROG.N.aprof"),
        OPTION_TEXT("jobs", 'j', &at_once, "N",
                    "Runs at once (default: all cores; 1 with --prepare)"),
        OPTION_TEXT("timeout", 0, &timeout, "SECONDS", "Leave out a run that takes longer"),
        OPTION_FLAG("show-output", 0, &show_output, "Show the program's output, on stderr"),
        OPTION_FORMAT(&format),
        OPTION_TOP(&top),
        OPTION_END,
    };
    g_auto(GStrv) tool_options = NULL;
    g_auto(GStrv) program = options_parse_program(command, options, words, &tool_options);
    ReportOptions view = {.format = option_format(format)};
    view.top = option_top(top, view.format);
    g_auto(GStrv) environment = launch_environment();
    /* A preparation may write the same file at every size, and then runs must not overlap. */
    JobRules rules = {.at_once =
                          option_count("jobs", at_once, prepare ? 1 : g_get_num_processors()),
                      .timeout = option_number("timeout", timeout, 0),
                      .show_output = show_output,
                      .environment = environment};
    if (!rules.at_once)
        fail("--jobs takes a number from 1 up");
    Trials trials = plan(sizes, inputs);
    require_placeholder(program, prepare, input, inputs);
    g_autofree char *first = fill(program[0], &trials.at[0], false);
    launch_check(tool_options, prepare && strchr(first, '/') ? NULL : first);
    if (out_dir)
        make_folder(out_dir);

    g_autofree Job *jobs = g_new(Job, trials.count);
    for (size_t i = 0; i < trials.count; i++)
        jobs[i] = job_of(&trials.at[i], tool_options, program, prepare, input);
    jobs_run(jobs, trials.count, &rules);
    report_runs(&trials, jobs, out_dir, program, view);
    for (size_t i = 0; i < trials.count; i++) {
        job_clear(&jobs[i]);
        g_free(trials.at[i].file);
        g_free(trials.at[i].folder);
        g_strfreev(trials.at[i].program);
    }
    LIST_FREE(trials);
    return STATUS_OK;
}

const Command sweep_command = {
    .name = "sweep",
    .arguments = "[TOOL OPTIONS] -- PROG [ARGS]",
    .summary = "Run a program at several sizes, and judge its growth",
    .details =
        "Give at least four sizes, each about twice the last. Apart from {n} and {file}, the\n"
        "arguments reach the program as they are. A run that fails is left out.\n\n"
        "Examples:\n"
        "  aprof sweep --sizes=1000,2000,4000,8000 -- ./prog --items={n}\n"
        "  aprof sweep --inputs=a.json,b.json,c.json,d.json -- ./parse {file}\n"
        "  aprof sweep --sizes=1000,2000,4000,8000 --prepare 'seq {n} >in' -- sort in\n",
    .run = sweep,
};
