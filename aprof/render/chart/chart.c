/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/chart/chart.h"

#include "analysis/names/users_code.h"
#include "render/verdicts/findings.h"
#include "render/verdicts/growth.h"

Chart chart_new(ChartKind kind, CostKind cost, const Run *run)
{
    return (Chart){
        .kind = kind,
        .cost = cost,
        .run = {.cost_unit = run->cost_unit,
                .event = g_intern_string(run->event),
                .metric = run->metric,
                .resolution = run->resolution},
    };
}

/* Takes the text. */
static void add_note(Chart *chart, char *text)
{
    g_autofree char *before = chart->note, *added = text;
    chart->note = g_strconcat(before ? before : "", before ? "; " : "", added, NULL);
}

/* Says where the calls of a timeline come from. Two tracks have two answers, and no room for them.
 */
static void add_timeline(Chart *chart, const Edge *edge, const char *label)
{
    g_autofree char *caller = name_short(edge->caller->name),
                    *place = text_place(place_for_user(edge->place));
    g_clear_pointer(&chart->note, g_free);
    if (!chart->tracks.count)
        chart->note = g_strconcat("called by ", caller, place ? " at " : NULL, place, NULL);
    LIST_PUSH(chart->tracks, (Track){g_strdup(label), dataset_of_timeline(edge->timeline)});
}

/* Of a routine's many branches, it takes a finding to tell which two are nested loops. */
static void add_loops(Chart *chart, const Finding *finding, const char *label)
{
    const Loop *outer = finding->outer, *inner = finding->inner;
    if (outer && inner)
        LIST_PUSH(chart->tracks, (Track){g_strdup(label), dataset_of_loops(outer, inner)});
}

bool chart_add(Chart *chart, const Profile *profile, const Sweep *sweep, const Routine *routine,
               const char *label)
{
    size_t before = chart->tracks.count;
    if (chart->kind == CHART_WORKLOAD) {
        g_auto(Curve) costs = sweep_curve(sweep, routine, chart->cost);
        const char *name =
            costs.count ? sweep->runs.at->profile->run.parameters[sweep->axis].name : NULL;
        if (name && !g_str_equal(name, "n") && !chart->note)
            chart->note = g_strdup_printf("where %s varies, n stands for it", name);
        LIST_PUSH(chart->tracks, (Track){g_strdup(label), dataset_of_workloads(&costs)});
    } else if (chart->kind == CHART_TIMELINE) {
        const Edge *edge = costliest_timeline_into(routine);
        if (edge)
            add_timeline(chart, edge, label);
    } else if (chart->kind == CHART_LOOPS) {
        g_auto(Findings) findings = findings_of(profile, NULL);
        LIST_EACH (finding, findings.list)
            if (finding->kind == FINDING_LOOP &&
                routine_in(profile, finding_owner(finding)) == routine &&
                chart->tracks.count == before)
                add_loops(chart, finding, label);
    } else if (routine->tuples.count) {
        Dataset dataset = dataset_of_tuples(&routine->tuples, chart->cost, chart->run.metric);
        LIST_PUSH(chart->tracks, (Track){g_strdup(label), dataset});
    }
    return chart->tracks.count > before;
}

static char *guess_text(const Guess *guess)
{
    if (guess->base != 1)
        return text_power_of(guess->base);
    GString *text = g_string_new(NULL);
    if (guess->power > 0)
        g_string_append_printf(text, guess->power == 1 ? "n " : "n^%g ", guess->power);
    if (guess->logs > 0)
        g_string_append_printf(text, guess->logs == 1 ? "log n" : "log^%g n", guess->logs);
    return g_strchomp(g_string_free(g_string_append(text, text->len ? "" : "1"), FALSE));
}

void chart_divide(Chart *chart, const Guess *guess)
{
    const Fit *worst = NULL;
    LIST_EACH (track, chart->tracks) {
        const Growth *growth = &track->dataset.growth;
        if (growth->count && (!worst || growth->fits[0].class > worst->class))
            worst = &growth->fits[0];
    }
    Guess divisor = guess ? *guess : guess_of_fit(worst ? worst : &(Fit){.class = GROWTH_LINEAR});
    if (!guess && !worst && chart->kind == CHART_RATIO)
        add_note(chart, g_strdup("no class was fitted, so n is only a guess"));
    chart->bound = guess_text(&divisor);
    LIST_EACH (track, chart->tracks)
        dataset_divide(&track->dataset, &divisor);
}

void chart_thin(Chart *chart, size_t most)
{
    size_t shown = 0, left_out = 0;
    LIST_EACH (track, chart->tracks) {
        if (chart->kind < CHART_WORKLOAD)
            dataset_thin(&track->dataset, most);
        shown += track->dataset.rows.count;
        left_out += track->dataset.left_out;
    }
    g_autofree char *some = text_count((double)shown),
                    *all = text_count((double)(shown + left_out));
    if (left_out)
        add_note(chart, g_strdup_printf("%s of %s points, peaks kept", some, all));
}

const Routine *finding_charted(const Finding *finding)
{
    if (finding->kind == FINDING_LOOP)
        return finding_owner(finding);
    if (finding->kind == FINDING_CURVE || finding->kind == FINDING_WORKLOAD)
        return finding->measured;
    return finding->edge ? finding->edge->callee : finding->routine;
}

Chart chart_of_finding(const Findings *findings, const Finding *finding)
{
    const Routine *routine = finding_charted(finding);
    Chart chart = chart_new(CHART_COST, COST_CUMULATIVE, &finding->profile->run);
    g_auto(GStrv) lines = finding_lines(findings, finding);
    chart.headline = g_strdup(lines[0]);
    chart.title = name_short(routine->name);
    if (finding->kind == FINDING_WORKLOAD) {
        chart.kind = CHART_WORKLOAD;
        chart.cost = COST_SELF;
        chart_add(&chart, finding->profile, finding->sweep, routine, chart.title);
    } else if (finding->kind == FINDING_LOOP) {
        chart.kind = CHART_LOOPS;
        add_loops(&chart, finding, chart.title);
    } else if (finding->kind != FINDING_CURVE && finding->edge && finding->edge->timeline) {
        chart.kind = CHART_TIMELINE;
        add_timeline(&chart, finding->edge, chart.title);
    }
    if (!chart.tracks.count) {
        Dataset dataset = dataset_of_tuples(&routine->tuples, chart.cost, chart.run.metric);
        chart.kind = CHART_COST;
        LIST_PUSH(chart.tracks, (Track){g_strdup(chart.title), dataset});
        chart_divide(&chart, NULL);
    }
    return chart;
}

void chart_free(Chart *chart)
{
    LIST_EACH (track, chart->tracks) {
        g_free(track->label);
        dataset_free(&track->dataset);
    }
    LIST_FREE(chart->tracks);
    g_free(chart->headline);
    g_free(chart->title);
    g_free(chart->note);
    g_free(chart->bound);
}

char *chart_fit_text(const Growth *growth)
{
    if (!growth->count)
        return growth->reason ? g_strconcat("no fit: ", growth->reason, NULL) : g_strdup("");
    g_autofree char *formula = fit_formula(&growth->fits[0]);
    if (growth->count == 1)
        return g_strconcat("fit: ", formula, NULL);
    return g_strdup_printf("fit: %s (%s fits too)", formula, growth_names[growth->fits[1].class]);
}
