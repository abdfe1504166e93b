/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/support/charting.h"

#include "analysis/names/names.h"
#include "analysis/names/patterns.h"
#include "cli/support/choose.h"
#include "cli/support/load.h"

#include <string.h>

enum { MOST_TRACKS = 8 }; /* the colours that every reader can tell apart */

void chart_options_free(ChartOptions *options)
{
    g_strfreev(options->patterns);
    char *texts[] = {options->kind,     options->finding, options->bound,  options->log,
                     options->baseline, options->title,   options->measure};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        g_free(texts[i]);
}

static Versions load_versions(const ChartOptions *options, char *const *paths, Loading loading)
{
    CostUnit measure = option_measure(options->measure);
    Versions versions = {0};
    if (options->baseline)
        load_next_version(&versions, (char *[]){options->baseline, NULL}, loading);
    if (!options->overlay || !*paths)
        load_next_version(&versions, paths, loading);
    for (; options->overlay && *paths; paths++)
        load_next_version(&versions, (char *[]){*paths, NULL}, loading);
    LIST_EACH (version, versions)
        load_select_measure(version, measure);
    return versions;
}

static void require_data(const Versions *versions, ChartKind kind)
{
    LIST_EACH (version, *versions) {
        bool has_sizes = run_has_sizes(&version->profile->run);
        if (kind == CHART_WORKLOAD && !sweep_all(version->sweep)->count)
            fail("%s%s a chart against the workload needs runs of at least two; aprof sweep "
                 "--out-dir keeps them%s",
                 version->path, has_sizes ? ":" : " has no input sizes for this measure, and",
                 run_way_to_sizes(&version->profile->run));
        if (kind != CHART_WORKLOAD && !has_sizes)
            fail("%s has no input sizes for this measure; --kind=workload shows several runs%s",
                 version->path, run_way_to_sizes(&version->profile->run));
    }
}

/* A routine may be missing from some versions, since a fix often removes one; but not from all. */
static GPtrArray *routines_of(const Versions *versions, const Version *version,
                              char *const *patterns, Ambiguity ambiguity)
{
    GPtrArray *routines = g_ptr_array_new();
    for (; *patterns; patterns++) {
        bool elsewhere = false;
        LIST_EACH (other, *versions) {
            g_autoptr(GPtrArray) found = routines_matching(other->profile, *patterns);
            elsewhere |= other != version && found->len;
        }
        g_autoptr(GPtrArray) found =
            (elsewhere ? routines_matching : choose_routines)(version->profile, *patterns);
        if (!found->len)
            warn("%s has no routine that matches '%s'", version->path, *patterns);
        if (found->len > (ambiguity == MATCH_ONE ? 1 : MOST_TRACKS))
            choose_routine(version->profile, *patterns); /* fails, and lists them */
        for (size_t i = 0; i < found->len; i++)
            if (!g_ptr_array_find(routines, found->pdata[i], NULL))
                g_ptr_array_add(routines, found->pdata[i]);
    }
    return routines;
}

static char *name_among(const Profile *profile, const GPtrArray *routines, const Routine *routine)
{
    if (!routine)
        return g_strdup("the whole run");
    g_autofree char *name = name_short(routine->name);
    for (size_t i = 0; i < routines->len; i++) {
        const Routine *other = routines->pdata[i];
        g_autofree char *other_name = name_short(other->name);
        if (other != routine && g_str_equal(name, other_name))
            return routine_pattern(profile, routine);
    }
    return g_steal_pointer(&name);
}

static const char *lack_of(ChartKind kind)
{
    if (kind == CHART_TIMELINE)
        return "no timeline; version 7 profiles have one where a place calls a routine often";
    if (kind == CHART_LOOPS)
        return "no finding of nested loops";
    return "no calls";
}

/* Two parameters give a track each. Adds the name of each track. */
static void add_tracks(Chart *chart, GPtrArray *names, const Version *version,
                       const Routine *routine, const char *name)
{
    bool is_of_grid = chart->kind == CHART_WORKLOAD && version->sweep->grid.count;
    for (size_t axis = 0; axis < (is_of_grid ? MOST_PARAMETERS : 1); axis++) {
        Sweep line = sweep_line(version->sweep, axis);
        const Parameter *both = is_of_grid ? line.runs.at->profile->run.parameters : NULL;
        g_autofree char *label =
            both ? g_strdup_printf("%s by %s, at %s = %" G_GUINT64_FORMAT, name, both[axis].name,
                                   both[!axis].name, both[!axis].value)
                 : g_strdup(name);
        if (chart_add(chart, version->profile, &line, routine, label))
            g_ptr_array_add(names, g_steal_pointer(&label));
        else
            warn("%s: '%s' has %s", version->path, name, lack_of(chart->kind));
        sweep_view_free(&line);
    }
}

static Chart chart_of_routines(const ChartOptions *options, const Versions *versions,
                               ChartKind kind, Ambiguity ambiguity)
{
    require_data(versions, kind);
    const Run *run = &versions->at[versions->count - 1].profile->run;
    Chart chart = chart_new(kind, options->self ? COST_SELF : COST_CUMULATIVE, run);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free); /* of each track */
    g_autoptr(GPtrArray) origins = g_ptr_array_new();
    LIST_EACH (version, *versions) {
        g_autoptr(GPtrArray) routines =
            options->patterns ? routines_of(versions, version, options->patterns, ambiguity)
                              : g_ptr_array_new();
        if (!options->patterns)
            g_ptr_array_add(routines, NULL);
        for (size_t k = 0; k < routines->len; k++) {
            g_autofree char *name = name_among(version->profile, routines, routines->pdata[k]);
            add_tracks(&chart, names, version, routines->pdata[k], name);
        }
        while (origins->len < names->len)
            g_ptr_array_add(origins, (void *)version->path);
    }
    bool one_name = true;
    for (size_t i = 0; i < names->len; i++)
        one_name &= g_str_equal(names->pdata[i], names->pdata[0]);
    if (!chart.tracks.count)
        fail("there is nothing to show");
    if (ambiguity == MATCH_SEVERAL && chart.tracks.count > MOST_TRACKS)
        fail("a chart holds at most %d routines or profiles, not %zu", MOST_TRACKS,
             chart.tracks.count);
    for (size_t i = 0; versions->count > 1 && i < chart.tracks.count; i++) {
        g_free(chart.tracks.at[i].label);
        chart.tracks.at[i].label = one_name
                                       ? g_strdup(origins->pdata[i])
                                       : g_strjoin(", ", names->pdata[i], origins->pdata[i], NULL);
    }
    chart.title = g_strdup(one_name ? names->pdata[0] : file_name(run->program));
    return chart;
}

static Chart chart_of_numbered_finding(const ChartOptions *options, const Findings *findings)
{
    uint64_t number = option_count("finding", options->finding, 1);
    if (!findings->list.count)
        fail(
            "there is no finding to show; name a routine with --routine (aprof report lists them)");
    if (number < 1 || number > findings->list.count)
        fail("--finding takes a number from 1 to %zu here", findings->list.count);
    return chart_of_finding(findings, &findings->list.at[number - 1]);
}

/* Where there are no input sizes, or a measure has no finding, the runs are what there is to show.
 */
static Chart chart_of_versions(const ChartOptions *options, char *const *paths, ChartKind kind,
                               Ambiguity ambiguity)
{
    bool of_routines = options->patterns || kind == CHART_WORKLOAD;
    if (of_routines && options->finding)
        fail("--finding chooses the routine and the kind itself; leave out --routine and --kind");
    if (!of_routines &&
        (options->kind || options->self || options->bound || options->baseline || options->overlay))
        fail("name a routine with --routine; aprof report lists them");
    g_auto(Versions) versions = load_versions(
        options, paths, options->kind && kind != CHART_WORKLOAD ? POOLED_ONLY : WITH_SWEEP);
    const Version *version = &versions.at[versions.count - 1];
    bool has_sizes = run_has_sizes(&version->profile->run);
    if (of_routines)
        return chart_of_routines(
            options, &versions,
            has_sizes || options->kind || options->bound ? kind : CHART_WORKLOAD, ambiguity);
    g_auto(Findings) findings = findings_of(version->profile, version->sweep);
    if (!findings.list.count && !options->finding &&
        (options->measure || !has_sizes || version->sweep->grid.count))
        return chart_of_routines(options, &versions, CHART_WORKLOAD, ambiguity);
    return chart_of_numbered_finding(options, &findings);
}

static ChartKind option_kind(const char *text)
{
    const char *names[CHART_KINDS + 1] = {0};
    for (size_t i = 0; i < CHART_KINDS; i++)
        names[i] = chart_kinds[i].name;
    return option_choice("kind", text, names);
}

Chart chart_asked_for(const ChartOptions *options, char *const *paths, Ambiguity ambiguity)
{
    static const char *const axes[] = {"none", "x", "y", "xy", NULL};
    const char *log = axes[option_choice("log", options->log, axes)];
    ChartKind kind = option_kind(options->kind);
    Guess guess;
    if (options->bound && !options->kind)
        kind = CHART_RATIO;
    if (options->bound && kind != CHART_RATIO)
        fail("--bound goes with --kind=ratio");
    if (options->bound && !guess_parse(options->bound, &guess))
        fail("--bound cannot be '%s'; write it as in 1, log n, n, n log n, n^1.5, n^2 log n or exp",
             options->bound);
    if (options->self && kind >= CHART_TIMELINE)
        fail("--kind=%s has no self cost; leave out --self", chart_kinds[kind].name);
    Chart chart = chart_of_versions(options, paths, kind, ambiguity);
    if (options->patterns && chart.kind < CHART_WORKLOAD)
        chart_divide(&chart, options->bound ? &guess : NULL);
    chart.log_x = strchr(log, 'x');
    chart.log_y = strchr(log, 'y');
    if (options->title) {
        g_free(chart.title);
        chart.title = g_strdup(options->title);
    }
    return chart;
}
