/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/launch/inputs.h"
#include "cli/launch/launch.h"
#include "cli/launch/parameters.h"
#include "cli/launch/shrink.h"
#include "cli/launch/timing.h"
#include "cli/support/command.h"
#include "cli/support/load.h"
#include "cli/support/output.h"
#include "cli/support/scratch.h"
#include "cli/support/sources.h"
#include "render/stretch/shapes.h"
#include "render/text/report.h"

/* Where the runs' sizes and inputs come from. */
typedef struct {
    char *sizes, *inputs, *shrink, *sample;
    GStrv repeats, parameters;
} Sizing;

static void sizing_free(Sizing *sizing)
{
    char *texts[] = {sizing->sizes, sizing->inputs, sizing->shrink, sizing->sample};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        g_free(texts[i]);
    g_strfreev(sizing->repeats);
    g_strfreev(sizing->parameters);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sizing, sizing_free)

/* With --sample, each size has an input that we make. --shrink lists its runs as it goes. */
static Trials plan(const Sizing *sizing, Recipe *recipe)
{
    bool has_files = sizing->inputs || sizing->shrink || sizing->sample;
    if (sizing->shrink && (sizing->sizes || sizing->inputs || sizing->sample || sizing->repeats))
        fail("--shrink makes its own inputs; leave out --sizes, --inputs, --sample and --repeat");
    if (!sizing->sample != !sizing->repeats || (sizing->repeats && !sizing->sizes))
        fail("--sample, --repeat and --sizes go together; see aprof sweep --help");
    Trials trials =
        sizing->parameters
            ? trials_of_parameters(sizing->parameters, has_files ? NULL : sizing->sizes, recipe)
            : (Trials){0};
    if (sizing->parameters && has_files == (trials.count > 0))
        fail(has_files ? "beside --inputs, --shrink or --sample, a --param has one value"
                       : "no --param has more than one value");
    if (sizing->shrink)
        return trials;
    trials = trials.count ? trials : trials_listed(sizing->sizes, sizing->inputs);
    if (sizing->sample) {
        g_auto(Sample) sample = input_read_sample(sizing->sample);
        Shape shape = input_shape(&sample, sizing->repeats);
        inputs_of_shape(&trials, &shape, recipe->out_dir);
        g_autofree char *words = shape_in_words(&shape);
        recipe->shape =
            (InputShape){g_intern_string(words), .sample = g_intern_string(sizing->sample)};
    }
    trials_check(&trials, recipe);
    return trials;
}

/* The ranks may be on other machines, which do not share /tmp. */
static GStrv launcher_of(const char *text, const char *out_dir)
{
    GStrv words = NULL;
    g_autoptr(GError) error = NULL;
    if (!text)
        return NULL;
    if (!g_shell_parse_argv(text, NULL, &words, &error))
        fail("--launcher takes a command such as 'mpirun -n {p}': %s", error->message);
    if (out_dir)
        output_make_folder(out_dir);
    output_scratch_in(out_dir ? out_dir : ".");
    return words;
}

static void report_runs(Version *version, const Recipe *recipe, const ReportOptions *view)
{
    const Sweep *sweep = version->sweep;
    if (!sweep_all(sweep)->count)
        fail("no run succeeded; --show-output shows what the program says%s",
             recipe->launcher
                 ? ". Every machine needs aprof, this folder and --out-dir at the same paths"
                 : "");
    if (sweep_all(sweep)->count < SWEEP_FEWEST_RUNS)
        warn("it takes %d runs to judge growth against the workload, so only the largest is judged",
             SWEEP_FEWEST_RUNS);
    load_finish(version, loading_for_report(view->format));
    g_autofree char *command = g_strjoinv(" ", recipe->program);
    version->profile->run.command = profile_text(version->profile, command);
    report_print(stdout, version->profile, version->sweep, view);
}

static void run_and_report(const Sizing *sizing, Recipe *recipe, const JobRules *rules,
                           bool is_timed, const ReportOptions *view)
{
    const char *shrink = sizing->shrink, *out_dir = recipe->out_dir;
    g_auto(Trials) trials = plan(sizing, recipe);
    int interruption =
        shrink ? shrink_run(&trials, shrink, recipe, rules) : trials_run(&trials, recipe, rules);
    if (is_timed && !interruption)
        interruption = trials_time(&trials, recipe, rules);
    g_auto(Version) version = version_new(recipe->program[0]);
    if (!interruption || out_dir) {
        trials_gather(&trials, recipe, version.sweep);
        trials_tell_failures(&trials);
    }
    if (out_dir && sweep_all(version.sweep)->count)
        trials_tell_earlier(&trials, recipe, !shrink);
    if (interruption && sweep_all(version.sweep)->count)
        warn("the runs that had finished are in %s", out_dir);
    if (interruption)
        die_of_signal(interruption);
    if (shrink)
        shrink_explain(&trials, shrink, recipe, version.sweep);
    report_runs(&version, recipe, view);
}

static int sweep(const Command *command, char **words)
{
    g_autofree char *prepare = NULL, *input = NULL, *out_dir = NULL, *launcher = NULL,
                    *memory = NULL;
    g_autofree char *at_once = NULL, *timeout = NULL, *format = NULL, *top = NULL, *statuses = NULL;
    g_auto(Sizing) sizing = {0};
    gboolean show_output = FALSE, is_timed = FALSE;
    const GOptionEntry options[] = {
        OPTION_TEXT("sizes", 0, &sizing.sizes, "A,B,...", "The workloads; each replaces {n}"),
        OPTION_TEXTS("param", 0, &sizing.parameters, "NAME=A,B,...",
                     "The values of {NAME}; two may vary"),
        OPTION_TEXT("inputs", 0, &sizing.inputs, "F,G,...",
                    "Files for {file}; their bytes are the workloads"),
        OPTION_TEXT("shrink", 0, &sizing.shrink, "FILE",
                    "One text, CSV, JSON or XML file, to thin for {file}"),
        OPTION_TEXT("sample", 0, &sizing.sample, "FILE",
                    "A small file, to stretch to each size for {file}"),
        OPTION_TEXTS("repeat", 0, &sizing.repeats, "OFFSET:TEXT",
                     "Put {n} copies of TEXT into the sample"),
        OPTION_TEXT("prepare", 0, &prepare, "CMD", "A shell command that makes each run's input"),
        OPTION_STDIN(&input),
        OPTION_FLAG("time", 0, &is_timed, "Also run each size natively, for its seconds"),
        OPTION_TEXT("launcher", 0, &launcher, "CMD",
                    "Start each run with this, as in 'mpirun -n {p}'"),
        OPTION_TEXT("out-dir", 0, &out_dir, "DIR", "Keep the profiles, and any inputs made, here"),
        OPTION_TEXT("jobs", 'j', &at_once, "N",
                    "Runs at once (default: all cores; 1 with --prepare or --launcher)"),
        OPTION_TEXT("timeout", 0, &timeout, "SECONDS", "Leave out a run that takes longer"),
        OPTION_TEXT("memory", 0, &memory, "MIB", "The limit for each run, Valgrind's own included"),
        OPTION_OK_STATUS(&statuses),
        OPTION_FLAG("show-output", 0, &show_output, "Show the program's output, on stderr"),
        OPTION_FORMAT(&format),
        OPTION_TOP(&top),
        OPTION_DEBUG_DIR,
        OPTION_END,
    };
    g_auto(GStrv) tool_options = NULL;
    g_auto(GStrv) program = options_parse_program(command, options, words, &tool_options);
    ReportOptions view = {.format = option_format(format), .read_source = source_read};
    view.top = option_top(top, view.format);
    g_auto(GStrv) environment = launch_environment();
    /* A preparation may write the same file at every size, and then runs must not overlap. */
    JobRules rules = {.at_once =
                          option_jobs(at_once, prepare || launcher ? 1 : g_get_num_processors()),
                      .timeout = option_number("timeout", timeout, 0),
                      .memory = option_memory(memory, 0),
                      .show_output = show_output,
                      .environment = environment};
    option_statuses(statuses, rules.ok_statuses);
    g_auto(GStrv) launcher_words = launcher_of(launcher, out_dir);
    Recipe recipe = {tool_options, program, prepare, input, out_dir, .launcher = launcher_words};
    run_and_report(&sizing, &recipe, &rules, is_timed, &view);
    LIST_FREE(recipe.constants);
    return STATUS_OK;
}

const Command sweep_command = {
    .name = "sweep",
    .arguments = "[TOOL OPTIONS] -- PROG [ARGS]",
    .summary = "Run a program at several sizes, and judge its growth",
    .details =
        "Give at least four sizes, each about twice the last. Apart from the placeholders, the\n"
        "arguments reach the program as they are. A run that fails is left out, and the\n"
        "report says so. After Ctrl-C, --out-dir has the runs that had finished.\n\n"
        "--shrink needs no sizes: it keeps a half, a quarter and so on of the file's lines,\n"
        "rows, array elements or repeated siblings. In a --repeat, as aprof stretch prints it,\n"
        "{123} is a number and {abc} a name that differs in each copy.\n\n"
        "Examples:\n"
        "  aprof sweep --sizes=1000,2000,4000,8000 -- ./prog --items={n}\n"
        "  aprof sweep --inputs=a.json,b.json,c.json,d.json -- ./parse {file}\n"
        "  aprof sweep --time --out-dir runs --param n=1000,2000,4000,8000 \\\n"
        "      --param m=10,20,40,80 -- ./join {n} {m}\n"
        "  aprof sweep --launcher='mpirun -n {p}' --param p=1,2,4,8 -- ./solver\n"
        "  aprof sweep --shrink big.json -- ./parse {file}\n"
        "  aprof sweep --sizes=1000,2000,4000,8000 --prepare 'seq {n} >in' -- sort in\n",
    .run = sweep,
};
