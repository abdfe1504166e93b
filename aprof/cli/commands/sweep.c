/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/launch/inputs.h"
#include "cli/launch/launch.h"
#include "cli/launch/shrink.h"
#include "cli/support/command.h"
#include "cli/support/load.h"
#include "cli/support/scratch.h"
#include "cli/support/sources.h"
#include "render/text/report.h"

/* With --sample, each size has an input that we make. */
static Trials plan(const char *sizes, const char *inputs, const char *sample_path, char **repeats,
                   const Recipe *recipe)
{
    if (!sample_path != !repeats || (repeats && !sizes))
        fail("--sample, --repeat and --sizes go together; see aprof sweep --help");
    Trials trials = trials_listed(sizes, inputs);
    if (sample_path) {
        g_auto(Sample) sample = input_read_sample(sample_path);
        Shape shape = input_shape(&sample, repeats);
        inputs_of_shape(&trials, &shape, recipe->out_dir);
    }
    trials_check(&trials, recipe);
    return trials;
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
    g_autofree char *shrink = NULL, *sample = NULL, *memory = NULL;
    g_auto(GStrv) repeats = NULL;
    gboolean show_output = FALSE;
    const GOptionEntry options[] = {
        OPTION_TEXT("sizes", 0, &sizes, "A,B,...", "The workloads; each replaces {n}"),
        OPTION_TEXT("inputs", 0, &inputs, "F,G,...",
                    "Files for {file}; their bytes are the workloads"),
        OPTION_TEXT("shrink", 0, &shrink, "FILE",
                    "One text, CSV, JSON or XML file, to thin for {file}"),
        OPTION_TEXT("sample", 0, &sample, "FILE",
                    "A small file, to stretch to each size for {file}"),
        OPTION_TEXTS("repeat", 0, &repeats, "OFFSET:TEXT",
                     "Put {n} copies of TEXT into the sample"),
        OPTION_TEXT("prepare", 0, &prepare, "CMD", "A shell command that makes each run's input"),
        OPTION_STDIN(&input),
        OPTION_TEXT("out-dir", 0, &out_dir, "DIR", "Keep the profiles, and any inputs made, here"),
        OPTION_TEXT("jobs", 'j', &at_once, "N",
                    "Runs at once (default: all cores; 1 with --prepare)"),
        OPTION_TEXT("timeout", 0, &timeout, "SECONDS", "Leave out a run that takes longer"),
        OPTION_TEXT("memory", 0, &memory, "MIB", "The limit for each run, Valgrind's own included"),
        OPTION_OK_STATUS(&statuses),
        OPTION_FLAG("show-output", 0, &show_output, "Show the program's output, on stderr"),
        OPTION_FORMAT(&format),
        OPTION_TOP(&top),
        OPTION_END,
    };
    g_auto(GStrv) tool_options = NULL;
    g_auto(GStrv) program = options_parse_program(command, options, words, &tool_options);
    ReportOptions view = {.format = option_format(format), .read_source = source_read};
    view.top = option_top(top, view.format);
    g_auto(GStrv) environment = launch_environment();
    /* A preparation may write the same file at every size, and then runs must not overlap. */
    JobRules rules = {.at_once = option_jobs(at_once, prepare ? 1 : g_get_num_processors()),
                      .timeout = option_number("timeout", timeout, 0),
                      .memory = option_memory(memory, 0),
                      .show_output = show_output,
                      .environment = environment};
    option_statuses(statuses, rules.ok_statuses);
    if (shrink && (sizes || inputs || sample || repeats))
        fail("--shrink makes its own inputs; leave out --sizes, --inputs, --sample and --repeat");
    Recipe recipe = {tool_options, program, prepare, input, out_dir};

    g_auto(Trials) trials = shrink ? (Trials){0} : plan(sizes, inputs, sample, repeats, &recipe);
    int interruption = shrink ? shrink_run(&trials, shrink, &recipe, &rules)
                              : trials_run(&trials, &recipe, &rules);
    g_auto(Version) version = version_new(program[0]);
    if (!interruption || out_dir) {
        trials_gather(&trials, &recipe, version.sweep);
        trials_tell_failures(&trials);
    }
    if (out_dir && version.sweep->runs.count)
        trials_tell_earlier(&trials, &recipe, !shrink);
    if (interruption && version.sweep->runs.count)
        warn("the runs that had finished are in %s", out_dir);
    if (interruption)
        die_of_signal(interruption);
    if (shrink)
        shrink_explain(&trials, shrink, &recipe, version.sweep);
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
        "--shrink needs no sizes: it keeps a half, a quarter and so on of the file's lines,\n"
        "rows, array elements or repeated siblings. In a --repeat, as aprof stretch prints it,\n"
        "{123} is a number and {abc} a name that differs in each copy.\n\n"
        "Examples:\n"
        "  aprof sweep --sizes=1000,2000,4000,8000 -- ./prog --items={n}\n"
        "  aprof sweep --inputs=a.json,b.json,c.json,d.json -- ./parse {file}\n"
        "  aprof sweep --shrink big.json -- ./parse {file}\n"
        "  aprof sweep --sizes=1000,2000,4000,8000 --prepare 'seq {n} >in' -- sort in\n",
    .run = sweep,
};
