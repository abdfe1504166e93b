/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/names/names.h"
#include "cli/support/choose.h"
#include "cli/support/command.h"
#include "cli/support/load.h"
#include "render/text/prediction.h"

static int predict(const Command *command, char **words)
{
    g_auto(GStrv) patterns = NULL;
    g_autofree char *sizes = NULL, *workloads = NULL, *format_name = NULL;
    const GOptionEntry options[] = {
        OPTION_TEXTS("routine", 'r', &patterns, "NAME", "The routine; without it, the whole run"),
        OPTION_TEXT("size", 0, &sizes, "N[,N...]", "Predict one call with this input size"),
        OPTION_TEXT("workload", 0, &workloads, "N[,N...]",
                    "Predict a run, from a sweep's profiles"),
        OPTION_FORMAT(&format_name),
        OPTION_END,
    };
    g_auto(GStrv) paths = options_parse(command, options, words);
    Format format = option_format(format_name);
    const char *pattern = patterns ? patterns[0] : NULL;
    if (patterns && patterns[1])
        fail("a prediction is of one routine; give --routine once");
    if (!sizes == !workloads || (sizes && !pattern))
        fail("give either --routine NAME with --size N, or --workload N");
    g_autoptr(GArray) targets =
        sizes ? option_counts("size", sizes) : option_counts("workload", workloads);
    g_auto(Version) version = load_version(paths, workloads ? WITH_SWEEP : POOLED_ONLY);
    const Profile *profile = version.profile;
    const Sweep *sweep = workloads ? version.sweep : NULL;
    const Routine *routine = pattern ? choose_routine(profile, pattern) : NULL;
    g_autofree char *subject = name_short(routine ? routine->name : "the whole run");
    if (sweep && sweep->runs.count < SWEEP_FEWEST_RUNS)
        fail("cannot predict %s: it takes profiles of %d workloads; aprof sweep --out-dir makes "
             "them",
             subject, SWEEP_FEWEST_RUNS);

    g_autoptr(json_t) rows = json_array();
    for (size_t i = 0; i < targets->len; i++) {
        uint64_t n = g_array_index(targets, uint64_t, i);
        Prediction prediction =
            sweep ? predict_run(sweep, routine, (double)n) : predict_call(routine, (double)n);
        if (prediction.refusal)
            fail("cannot predict %s: %s; profile it over a wider range of sizes, as aprof sweep "
                 "does",
                 subject, prediction.refusal);
        json_array_append_new(rows, prediction_json(&prediction, sweep ? "workload" : "size", n));
    }
    predictions_print(stdout, format, subject, &profile->run, rows);
    return STATUS_OK;
}

const Command predict_command = {
    .name = "predict",
    .arguments = "FILE...",
    .summary = "Predict a cost at a size not yet seen, with a range",
    .details =
        "A size is in the cells that aprof report shows, or as APROF_INPUT_SIZE declared it.\n"
        "Where no growth fits the profile, it declines, with status 2.\n\n"
        "Examples:\n"
        "  aprof predict --routine parse --size 1000000 prog.aprof\n"
        "  aprof predict --workload 1000000 sweep/\n",
    .run = predict,
};
