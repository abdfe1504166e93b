/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/launch/launch.h"
#include "cli/launch/trials.h"
#include "cli/support/command.h"
#include "cli/support/load.h"
#include "cli/support/scratch.h"
#include "render/text/report.h"

static void allow_statuses(JobRules *rules, const char *list)
{
    g_auto(GStrv) items = g_strsplit(list ? list : "0", ",", -1);
    for (char **item = items; *item; item++) {
        uint64_t status = option_count("ok-status", g_strstrip(*item), 0);
        if (status >= COUNT_OF(rules->ok_statuses))
            fail("--ok-status takes exit statuses from 0 to 255, not '%s'", *item);
        rules->ok_statuses[status] = true;
    }
}

static void report_runs(Version *version, char **program, const ReportOptions *view)
{
    if (!version->sweep->runs.count)
        fail("no run succeeded; --show-output shows what the program says");
    if (version->sweep->runs.count < SWEEP_FEWEST_RUNS)
        warn("it takes %d runs to judge growth against the workload, so only the largest is judged",
             SWEEP_FEWEST_RUNS);
    load_finish(version, loading_for_report(view->format));
    g_autofree char *command = g_strjoinv(" ", program);
    version->profile->run.command = profile_text(version->profile, command);
    report_print(stdout, version->profile, version->sweep, view);
}

static int sweep(const Command *command, char **words)
{
    g_autofree char *sizes = NULL, *inputs = NULL, *prepare = NULL, *input = NULL, *out_dir = NULL;
    g_autofree char *at_once = NULL, *timeout = NULL, *format = NULL, *top = NULL, *statuses = NULL;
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
        OPTION_TEXT("ok-status", 0, &statuses, "A,B,...",
                    "Exit statuses that are no failure, besides 0"),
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
    allow_statuses(&rules, statuses);
    Recipe recipe = {tool_options, program, prepare, input, out_dir};
    g_auto(Trials) trials = trials_plan(sizes, inputs, &recipe);

    Job *jobs = g_new(Job, trials.count);
    for (size_t i = 0; i < trials.count; i++)
        jobs[i] = trial_job(&trials.at[i], &recipe);
    int interruption = jobs_run(jobs, trials.count, &rules);
    g_auto(Version) version = version_new(program[0]);
    if (!interruption || out_dir)
        trials_gather(&trials, jobs, &recipe, version.sweep);
    for (size_t i = 0; i < trials.count; i++)
        job_clear(&jobs[i]);
    g_free(jobs);
    if (interruption && version.sweep->runs.count)
        warn("the runs that had finished are in %s", out_dir);
    if (interruption)
        die_of_signal(interruption);
    report_runs(&version, program, &view);
    return STATUS_OK;
}

const Command sweep_command = {
    .name = "sweep",
    .arguments = "[TOOL OPTIONS] -- PROG [ARGS]",
    .summary = "Run a program at several sizes, and judge its growth",
    .details =
        "Give at least four sizes, each about twice the last. Apart from {n} and {file}, the\n"
        "arguments reach the program as they are. A run that fails is left out, and the\n"
        "report says so. After Ctrl-C, --out-dir has the runs that had finished.\n\n"
        "Examples:\n"
        "  aprof sweep --sizes=1000,2000,4000,8000 -- ./prog --items={n}\n"
        "  aprof sweep --inputs=a.json,b.json,c.json,d.json -- ./parse {file}\n"
        "  aprof sweep --sizes=1000,2000,4000,8000 --prepare 'seq {n} >in' -- sort in\n",
    .run = sweep,
};
