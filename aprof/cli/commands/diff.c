/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/text/diff.h"
#include "analysis/names/patterns.h"
#include "analysis/names/users_code.h"
#include "cli/support/choose.h"
#include "cli/support/command.h"
#include "cli/support/load.h"
#include "cli/support/sources.h"
#include "render/sarif/gates.h"
#include "render/text/gates.h"

/* Below this, a ratio is mostly start-up code going from a few instructions to a few more. */
static const double LEAST_RATIO_SHARE = 0.005;

static Versions load_versions(char *const *paths, Format format, CostUnit measure)
{
    if (!paths[0] || !paths[1])
        fail("name two profiles, the old one first; see aprof diff --help");
    Versions versions = {0};
    for (char *const *path = paths; *path; path++)
        load_next_version(&versions, (char *[]){*path, NULL}, loading_for_report(format));
    LIST_EACH (version, versions)
        load_select_measure(version, measure);
    return versions;
}

static void set_weights(Versions *versions, const char *text)
{
    g_auto(GStrv) weights = g_strsplit(text, ",", -1);
    if (g_strv_length(weights) != versions->count)
        fail("--weights takes one workload for each of the %zu profiles, as in --weights=1000,4000",
             versions->count);
    for (size_t i = 0; i < versions->count; i++) {
        versions->at[i].weight = option_number("weights", g_strstrip(weights[i]), 0);
        if (versions->at[i].weight == 0)
            fail("--weights takes workloads above 0, not '%s'", text);
    }
}

static void require_data(const Versions *versions, const DiffOptions *options)
{
    if (options->by != BY_ROUTINE && options->quantity != QUANTITY_SELF)
        fail("--by=%s has only the self cost; --metric=%s needs --by=routine",
             grouping_names[options->by], quantity_names[options->quantity]);
    LIST_EACH (version, *versions) {
        if (options->method == DIFF_WEIGHTED && version->weight == 0)
            fail("%s has no single workload; give --weights=OLD,NEW, or profile with --workload=N",
                 version->path);
        const Run *run = &version->profile->run;
        if (options->quantity >= QUANTITY_SIZE && run_left_out_sizes(run))
            fail("--metric=%s needs input sizes in every version; profile without --input-sizes=no",
                 quantity_names[options->quantity]);
        if ((options->quantity >= QUANTITY_SIZE && !run_has_sizes(run)) ||
            (options->quantity == QUANTITY_CALLS && !profile_has_calls(version->profile)))
            fail("%s has no %s, so --metric=%s cannot be compared", version->path,
                 options->quantity == QUANTITY_CALLS ? "counts of calls" : "input sizes",
                 quantity_names[options->quantity]);
        if (options->quantity >= QUANTITY_THREAD_INPUT &&
            version->profile->run.metric == METRIC_RMS)
            fail("%s does not say where input came from; profile without --drms=no", version->path);
        if (profile_has_script(version->profile) != profile_has_script(versions->at->profile))
            warn("only one of %s and %s follows a script, as --lang does; tracing adds to the "
                 "cost, so they cannot be compared",
                 versions->at->path, version->path);
        if (options->by != BY_ROUTINE && !version->profile->places.count &&
            !(run->event && options->by == BY_INLINED))
            warn("%s has no source lines, so its cost stays with whole routines; lines take a "
                 "build with -g, and a version 7 profile",
                 version->path);
    }
}

/* The routines that match in any version; or fails, listing the newest version's candidates. */
static GPtrArray *choose(const Versions *versions, char *const *patterns)
{
    const Version *newest = &versions->at[versions->count - 1];
    GPtrArray *chosen = g_ptr_array_new();
    for (char *const *pattern = patterns; *pattern; pattern++) {
        size_t before = chosen->len;
        for (const Version *version = versions->at; version < newest; version++)
            g_ptr_array_extend_and_steal(chosen, routines_matching(version->profile, *pattern));
        GPtrArray *latest = chosen->len == before ? choose_routines(newest->profile, *pattern)
                                                  : routines_matching(newest->profile, *pattern);
        if (!latest->len)
            warn("no routine of %s matches '%s'; was it renamed or inlined?", newest->path,
                 *pattern);
        g_ptr_array_extend_and_steal(chosen, latest);
    }
    return chosen;
}

static int compare(const Versions *versions, const DiffOptions *options,
                   const DiffOptions *by_routine, const GateOptions *limits, const DiffView *view)
{
    g_auto(Diff) routines = diff_of(versions, by_routine);
    g_auto(Diff) parts = options->by == BY_ROUTINE ? (Diff){0} : diff_of(versions, options);
    g_auto(Gates) gates = gates_of(&routines, limits);
    if (view->format == AS_OWN)
        gates_print_sarif(stdout, &gates, source_in_repository);
    else
        diff_print(stdout, parts.rows ? &parts : &routines, &gates, view);
    if (!gates.failures.count)
        return STATUS_OK;
    g_auto(GStrv) lines = gates_lines(&gates);
    if (view->format != AS_TEXT) /* the output goes to a file, and a CI log should say why */
        warn("%s", lines[0]);
    return STATUS_GATE_FAILED;
}

static int diff(const Command *command, char **words)
{
    g_autofree char *format = NULL, *method = NULL, *by = NULL, *metric = NULL, *weights = NULL;
    g_autofree char *top = NULL, *min_share = NULL, *limit = NULL, *measure = NULL;
    g_auto(GStrv) patterns = NULL;
    gboolean on_growth = FALSE;
    const GOptionEntry entries[] = {
        OPTION_TEXT("method", 0, &method, "METHOD", "delta (default), ratio or weighted"),
        OPTION_TEXT("by", 0, &by, "KEY", "routine (default), file, line or inlined (function)"),
        OPTION_TEXT("metric", 0, &metric, "WHAT",
                    "self (default), cost, calls, size, thread-input or kernel-input"),
        OPTION_MEASURE(&measure),
        OPTION_TEXT("weights", 0, &weights, "A,B", "The workloads, for --method=weighted"),
        OPTION_TEXTS("routine", 'r', &patterns, "NAME",
                     "Only these routines, by default with callees; may be repeated"),
        OPTION_TEXT("fail-above", 0, &limit, "5%",
                    "Fail if the whole run, or a chosen routine, rose by more"),
        OPTION_FLAG("fail-on-growth", 0, &on_growth,
                    "Fail on a worse class of growth, or a new finding"),
        OPTION_TEXT("min-share", 0, &min_share, "1%",
                    "Only rows with this share of a run (default: 0.5% for ratio)"),
        OPTION_TOP(&top),
        OPTION_FORMAT_OR_SARIF(&format),
        OPTION_DEBUG_DIR,
        OPTION_END,
    };
    g_auto(GStrv) paths = options_parse(command, entries, words);
    DiffOptions options = {
        .method =
            weights && !method ? DIFF_WEIGHTED : option_choice("method", method, diff_method_names),
        .quantity = option_choice("metric", metric, quantity_names),
        .by = option_choice("by", by, grouping_names),
    };
    if (weights && options.method != DIFF_WEIGHTED)
        fail("--weights goes with --method=weighted only");
    GateOptions limits = {limit != NULL, on_growth, option_share("fail-above", limit, 0)};
    DiffView view = {.format = option_format_or(format, "sarif")};
    view.top = option_top(top, view.format);
    view.min_share = option_share(
        "min-share", min_share, options.method == DIFF_RATIO && !patterns ? LEAST_RATIO_SHARE : 0);

    g_auto(Versions) versions = load_versions(paths, view.format, option_measure(measure));
    if (weights)
        set_weights(&versions, weights);
    require_data(&versions, &options);
    if (on_growth)
        load_warn_of_blind_gate(&versions.at[versions.count - 1]);
    g_autoptr(GPtrArray) chosen = patterns ? choose(&versions, patterns) : NULL;
    options.chosen = chosen;
    DiffOptions by_routine = options;
    by_routine.by = BY_ROUTINE;
    by_routine.quantity = chosen && !metric ? QUANTITY_COST : options.quantity;
    return compare(&versions, &options, &by_routine, &limits, &view);
}

const Command diff_command = {
    .name = "diff",
    .arguments = "OLD NEW...",
    .summary = "Compare builds or workloads, and fail on a regression",
    .details =
        "OLD and NEW are each a profile or a folder of them. Three or more give a trend, in\n"
        "which the last is set against the first.\n\n"
        "  delta      new - old\n"
        "  ratio      new / old\n"
        "  weighted   new - old * (new workload / old workload): what grows in proportion\n"
        "             to the workload cancels, and the rest comes to the top\n\n"
        "Examples:\n"
        "  aprof diff --fail-above=5% --format=markdown base.aprof head.aprof\n"
        "  aprof diff --method=weighted --by=inlined small.aprof large.aprof\n"
        "  aprof diff v1.aprof v2.aprof v3.aprof\n",
    .run = diff,
};
