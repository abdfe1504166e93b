/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/verdicts/sweep_story.h"

#include "analysis/findings/thresholds.h"
#include "analysis/growth/measures.h"
#include "analysis/names/users_code.h"
#include "render/formats/text.h"
#include "render/verdicts/script_story.h"

#include <math.h>

enum { LEAST_CELLS_TO_MENTION = 32 };

G_GNUC_PRINTF(2, 3) static void say(GStrvBuilder *sentences, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    g_autofree char *sentence = g_strdup_vprintf(pattern, arguments);
    va_end(arguments);
    g_strv_builder_add(sentences, sentence);
}

const char *workload_word(const Finding *finding)
{
    const char *name = finding->profile->run.parameters[finding->sweep->axis].name;
    return name ? name : "the workload";
}

static double cost_of_a_call(const Edge *edge)
{
    return edge ? (double)edge->totals.cost / (double)edge->totals.calls : 0;
}

/* The kernel's input tells reading from writing. */
static char *io_of_a_call(const Finding *finding, const char *amount)
{
    const Routine *callee = finding->edge->callee;
    double read = (double)callee->total.input.kernel * finding->profile->run.resolution /
                  (double)callee->total.real_sum;
    if (finding->profile->run.metric != METRIC_DRMS || (read > 0.25 && read < 0.75))
        return g_strdup_printf(", and a call reads and writes %s: more each time", amount);
    return g_strdup_printf(", and a call %s %s, as when a whole file is %s again for each record",
                           read > 0.5 ? "reads" : "writes", amount,
                           read > 0.5 ? "loaded" : "saved");
}

/* What one call along the edge does, if that is what grows. */
static char *work_of_a_call(const Finding *finding)
{
    static const double CLEAR_RISE = 1.25;
    const Edge *edge = finding->edge;
    const Run *run = &finding->profile->run;
    if (run_counts_code(run)) {
        g_autofree char *size = text_bytes((double)edge->totals.size_max * run->resolution);
        return edge->totals.size_max >= LEAST_CELLS_TO_MENTION
                   ? g_strconcat(", and a call reads up to ", size, NULL)
                   : g_strdup("");
    }
    const Edge *before = edge_in(finding->sweep->runs.at[0].profile, edge);
    if (cost_of_a_call(edge) < CLEAR_RISE * cost_of_a_call(before))
        return g_strdup("");
    bool knows_most = edge->totals.calls > 1 && run->cost_unit != COST_PEAK &&
                      edge->totals.cost == edge->callee->total.real_sum;
    g_autofree char *figure =
        (run->cost_unit == COST_SYSCALLS || run->cost_unit == COST_CLOCK_READS
             ? text_count
             : text_bytes)(knows_most ? (double)edge->callee->total.max : cost_of_a_call(edge));
    g_autofree char *amount =
        g_strconcat(knows_most ? "up to " : "", figure,
                    knows_most || edge->totals.calls == 1 ? "" : " on average", NULL);
    if (run->cost_unit == COST_IO && (!before || before->totals.calls < edge->totals.calls))
        return io_of_a_call(finding, amount);
    return g_strdup_printf(", and a call %s %s",
                           run->cost_unit == COST_IO          ? "moves"
                           : run->cost_unit == COST_PEAK      ? "holds"
                           : run->cost_unit == COST_ALLOCATED ? "allocates"
                                                              : "makes",
                           amount);
}

void add_sweep_evidence(GStrvBuilder *sentences, const Finding *finding)
{
    const Run *run = &finding->profile->run;
    g_auto(Curve) curve = sweep_curve(finding->sweep, finding->measured, COST_SELF);
    const Point *last = &curve.at[curve.count - 1], *first = curve.at;
    while (!first->cost && first + 1 < last)
        first++;
    const Parameter *other = &run->parameters[!finding->sweep->axis];
    g_autofree char *fixed =
        other->name ? g_strdup_printf(" with %s = %" G_GUINT64_FORMAT, other->name, other->value)
                    : g_strdup("");
    g_autofree char *from = text_count(first->size), *to = text_count(last->size),
                    *least = text_count(first->cost), *most = text_count(last->cost),
                    *name = is_under_script(finding->measured) ? g_strdup("its native code")
                                                               : name_bare(finding->measured->name);
    bool looks_linear = last->cost / first->cost < pow(last->size / first->size, 1 + MILD);
    say(sentences, "As %s goes from %s to %s%s, the cost of %s goes from %s to %s %s.%s",
        workload_word(finding), from, to, fixed, name, least, most, text_cost_unit(run),
        looks_linear ? " The first figure includes work that does not grow so fast." : "");
    const Edge *edge = finding->edge;
    if (!edge || run->samples)
        return;
    g_autofree char *caller = name_bare(edge->caller->name),
                    *callee = name_in_a_sentence(edge->callee),
                    *calls = text_count((double)edge->totals.calls),
                    *work = work_of_a_call(finding);
    g_autofree char *clause = repeats_a_line(finding) ? line_repeats_clause(finding) : NULL;
    if (clause)
        say(sentences, "%s in the largest run.", clause);
    else
        say(sentences, "%s calls %s %s time%s in the largest run%s.", caller, callee, calls,
            edge->totals.calls == 1 ? "" : "s", work);
}

static void add_other_views(GStrvBuilder *sentences, const Finding *finding)
{
    g_autoptr(GString) others = g_string_new(NULL);
    for (const Finding *view = finding->next_view; view; view = view->next_view) {
        g_autofree char *share = text_share(view->share);
        bool is_aside = view->sweep->axis != finding->sweep->axis;
        g_string_append_printf(others, "%s%s%s%s (%s)",
                               !others->len      ? ""
                               : view->next_view ? ", "
                                                 : " and ",
                               text_cost_unit(&view->profile->run), is_aside ? " with " : "",
                               is_aside ? workload_word(view) : "", share);
    }
    if (others->len)
        say(sentences, "It also grows in %s.", others->str);
}

void add_sweep_outlook(GStrvBuilder *sentences, const Finding *finding)
{
    const char *name = finding->profile->run.parameters[finding->sweep->axis].name;
    g_autofree char *takeover = text_count(finding->takeover),
                    *seconds = text_seconds(finding->seconds);
    bool is_news = run_counts_code(&finding->profile->run) ||
                   finding->takeover >= (double)finding->sweep->runs.at->workload;
    if (finding->takeover && is_news)
        say(sentences, "It %s the rest of the run at %s%s about %s.",
            finding->takeover > finding->items ? "will overtake" : "overtakes",
            name ? name : "a workload", name ? " =" : " of", takeover);
    if (finding->seconds)
        say(sentences, "In the largest run it takes about %s.", seconds);
    add_other_views(sentences, finding);
}
