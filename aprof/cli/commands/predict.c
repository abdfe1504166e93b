/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/forecast/seconds.h"
#include "analysis/names/names.h"
#include "cli/support/choose.h"
#include "cli/support/command.h"
#include "cli/support/load.h"
#include "render/text/prediction.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

typedef LIST(Answer) Answers;

static size_t axis_named(const Run *run, const char *name)
{
    const Parameter *both = run->parameters;
    for (size_t axis = 0; axis < MOST_PARAMETERS; axis++)
        if (!g_strcmp0(name, axis || both[0].name ? both[axis].name : "n"))
            return axis;
    fail("these runs have no parameter '%s'; they have %s%s%s", name,
         both[0].name ? both[0].name : "n", both[1].name ? " and " : "",
         both[1].name ? both[1].name : "");
}

/* "1000,2000" is two workloads, and "n=1000,m=20" is one. */
static Answers asked_for(const char *option, const char *text, const Run *run)
{
    Answers answers = {0};
    Workload both = {0};
    bool is_of_grid = run && run->parameters[1].name;
    g_auto(GStrv) items = g_strsplit(*text ? text : ",", ",", -1);
    for (char **item = items; *item; item++) {
        char *sign = run ? strchr(*item, '=') : NULL;
        g_autoptr(GArray) value = option_counts(option, sign ? sign + 1 : *item);
        if (sign)
            *sign = '\0';
        size_t axis = sign ? axis_named(run, g_strstrip(*item)) : 0;
        if (is_of_grid && (!sign || both.values[axis]))
            both = (Workload){{NAN, NAN}};
        both.values[axis] += (double)g_array_index(value, uint64_t, 0);
        if (!is_of_grid)
            LIST_PUSH(answers, (Answer){.at = {{(double)g_array_index(value, uint64_t, 0)}}});
    }
    if (is_of_grid && !(both.values[0] > 0 && both.values[1] > 0))
        fail("these runs have two parameters; give each once, as in --workload %s=1000,%s=20",
             run->parameters[0].name, run->parameters[1].name);
    if (is_of_grid)
        LIST_PUSH(answers, (Answer){.at = both});
    return answers;
}

static Answers tenfold_of(const SweepRun *run)
{
    Answers answers = {0};
    Workload at = workload_of(run);
    LIST_PUSH(answers, (Answer){.at = {{10 * at.values[0], 10 * at.values[1]}}});
    return answers;
}

static bool has_any_time(const Sweep *sweep)
{
    SWEEP_EACH (run, sweep)
        if (run->profile->run.native.median)
            return true;
    return false;
}

static Prediction predict_one_call(const Profile *profile, const Routine *routine, double size)
{
    REQUIRE(routine);
    const Routine *own = routine_in(profile, routine);
    if (!run_has_sizes(&profile->run))
        fail("there are no input sizes for %s%s; --workload predicts from a sweep",
             text_cost_unit(&profile->run), run_way_to_sizes(&profile->run));
    if (!own)
        fail("%s had no %s", name_short(routine->name), text_cost_unit(&profile->run));
    return predict_call(own, size);
}

static void answer(Answers *answers, const Question *question, const Profile *profile)
{
    LIST_EACH (each, *answers) {
        each->prediction = question->sweep
                               ? forecast_cost(question->sweep, question->routine, each->at)
                               : predict_one_call(profile, question->routine, each->at.values[0]);
        if (each->prediction.refusal)
            fail("cannot predict %s: %s; profile it over a wider range of sizes, as aprof sweep "
                 "does",
                 question->subject, each->prediction.refusal);
    }
}

static int predict(const Command *command, char **words)
{
    g_auto(GStrv) patterns = NULL;
    g_autofree char *sizes = NULL, *workloads = NULL, *format_name = NULL, *measure_text = NULL,
                    *memory = NULL;
    const GOptionEntry options[] = {
        OPTION_TEXTS("routine", 'r', &patterns, "NAME", "The routine; without it, the whole run"),
        OPTION_TEXT("size", 0, &sizes, "N[,N...]", "Predict one call with this input size"),
        OPTION_TEXT("workload", 0, &workloads, "N[,N...]",
                    "Predict a run, from a sweep; or n=N,m=M"),
        OPTION_MEASURE(&measure_text),
        OPTION_TEXT("memory", 0, &memory, "MIB",
                    "For the peak: how much there is (default: this machine's)"),
        OPTION_FORMAT(&format_name),
        OPTION_DEBUG_DIR,
        OPTION_END,
    };
    g_auto(GStrv) paths = options_parse(command, options, words);
    Format format = option_format(format_name);
    CostUnit measure = option_measure(measure_text);
    const char *pattern = patterns ? patterns[0] : NULL;
    if (patterns && patterns[1])
        fail("a prediction is of one routine; give --routine once");
    if (sizes ? workloads || !pattern : !workloads && measure != COST_PEAK)
        fail("give either --routine NAME with --size N, or --workload N");
    if (memory && measure != COST_PEAK)
        fail("--memory goes with --measure=peak");

    g_auto(Version) version = load_version(paths, sizes ? POOLED_ONLY : WITH_SWEEP);
    load_require_measure(&version, measure);
    const Profile *profile = profile_in_measure(version.profile, measure);
    const Routine *routine = pattern ? choose_routine(version.profile, pattern) : NULL;
    g_autofree char *subject = name_short(routine ? routine->name : "the whole run");
    Sweep sweep = sweep_in_measure(version.sweep, measure);
    const SweepRuns *runs = sweep_all(&sweep);
    if (!sizes && runs->count < SWEEP_FEWEST_RUNS)
        fail("cannot predict %s: it takes profiles of %d workloads; aprof sweep --out-dir makes "
             "them",
             subject, SWEEP_FEWEST_RUNS);
    const SweepRun *largest = sizes ? NULL : &runs->at[runs->count - 1];
    Question question = {
        subject,
        routine,
        largest ? &largest->profile->run : &profile->run,
        largest ? &sweep : NULL,
        profile == version.profile && sweep_is_timed(&sweep) ? version.sweep : NULL,
        measure == COST_PEAK
            ? (double)option_memory(memory, sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) >> 20)
            : 0};
    if (profile == version.profile && largest && !question.timed && has_any_time(&sweep))
        warn("some of these runs have no native time, so there are no seconds");
    Answers answers = sizes       ? asked_for("size", sizes, NULL)
                      : workloads ? asked_for("workload", workloads, question.run)
                                  : tenfold_of(largest);
    answer(&answers, &question, profile);
    predictions_print(stdout, format, &question, answers.at, answers.count);
    LIST_FREE(answers);
    sweep_view_free(&sweep);
    return STATUS_OK;
}

const Command predict_command = {
    .name = "predict",
    .arguments = "FILE...",
    .summary = "Predict a cost at a size not yet seen, with a range",
    .details =
        "A size is in the cells that aprof report shows, or as APROF_INPUT_SIZE declared it.\n"
        "Where no growth fits the profile, it declines, with status 2. After aprof sweep\n"
        "--time it gives seconds too, and for the peak, the size at which memory runs out.\n\n"
        "Examples:\n"
        "  aprof predict --routine parse --size 1000000 prog.aprof\n"
        "  aprof predict --workload 1000000 sweep/\n"
        "  aprof predict --workload n=50000,m=2000 sweep/\n"
        "  aprof predict --measure=peak sweep/\n",
    .run = predict,
};
