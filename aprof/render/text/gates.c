/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/text/gates.h"

#include "analysis/names/names.h"
#include "render/text/warnings.h"
#include "render/verdicts/findings.h"
#include "render/verdicts/growth.h"

#include <math.h>

enum { WORSE_CLASSES_TOLD = 3 }; /* one cause worsens every routine above it */

const char *quantity_title(Quantity quantity, bool of_whole_run)
{
    static const char *const titles[] = {[QUANTITY_SELF] = "self cost",
                                         [QUANTITY_COST] = "cost",
                                         [QUANTITY_CALLS] = "number of calls",
                                         [QUANTITY_SIZE] = "largest input size",
                                         [QUANTITY_THREAD_INPUT] = "input from other threads",
                                         [QUANTITY_KERNEL_INPUT] = "input from the kernel"};
    return titles[of_whole_run && quantity == QUANTITY_SELF ? QUANTITY_COST : quantity];
}

char *excess_text(double excess)
{
    double percent = 100 * excess;
    if (!isfinite(percent))
        return g_strdup("from nothing");
    if (percent == 0)
        return g_strdup("0%");
    int decimals = fabs(percent) >= 99.95 ? 0 : fabs(percent) >= 9.995 ? 1 : 2;
    if (fabs(percent) < 0.01) /* as many as show that it is not 0 */
        decimals = (int)ceil(-log10(fabs(percent)));
    else if (percent > -100 && percent <= -99.95) /* or that something is left */
        decimals = (int)ceil(-log10(100 + percent));
    return g_strdup_printf("%+.*f%%", decimals, percent);
}

static const char *weighting(const Gates *gates)
{
    return gates->diff->options.method == DIFF_WEIGHTED ? " per unit of workload" : "";
}

static char *amount_failure_text(const Gates *gates, const GateFailure *failure)
{
    const char *title =
        quantity_title(gates->diff->options.quantity, failure->kind == FAILURE_TOTAL);
    g_autofree char *excess = excess_text(failure->excess);
    g_autofree char *name = failure->row->name ? name_short(failure->row->name) : NULL;
    double limit = 100 * gates->options.limit;
    if (failure->kind == FAILURE_NEWCOMERS)
        return g_strdup_printf("with %s, which is new, the %s of the chosen routines%s rose (%s); "
                               "the limit is %g%%.",
                               name, title, weighting(gates), excess, limit);
    return g_strdup_printf("the %s of %s%s rose (%s); the limit is %g%%.", title,
                           name ? name : "the whole run", weighting(gates), excess, limit);
}

char *gate_failure_text(const Gates *gates, const GateFailure *failure)
{
    if (failure->kind == FAILURE_FINDING) {
        g_auto(GStrv) lines = finding_lines(&gates->findings, failure->finding);
        const Finding *finding = failure->finding;
        g_autofree char *scan =
            finding->scan_place == finding->place ? NULL : text_place(finding->scan_place);
        return g_strconcat("a finding is new or worse: ", lines[0],
                           scan ? "; its scan is at " : NULL, scan, NULL);
    }
    if (failure->kind == FAILURE_INCOMPLETE) {
        g_autofree char *sentence = warning_sentence(failure->warning);
        return g_strconcat("a profile is incomplete. ", sentence, NULL);
    }
    if (failure->kind != FAILURE_GROWTH)
        return amount_failure_text(gates, failure);
    g_autofree char *name = name_short(failure->row->name);
    g_autofree char *old = growth_text(&failure->row->old_growth);
    g_autofree char *new = growth_text(&failure->row->new_growth);
    return g_strdup_printf("%s grew as %s with %s, and now grows as %s.", name, old,
                           failure->row->against_workload ? "the workload" : "its input", new);
}

static void add_passes(GPtrArray *lines, const Gates *gates)
{
    const Diff *diff = gates->diff;
    bool chosen = diff->options.chosen;
    if (gates->options.on_amount)
        g_ptr_array_add(
            lines,
            g_strdup_printf("Passed: the %s of %s%s rose by no more than %g%%%s.",
                            quantity_title(diff->options.quantity, !chosen),
                            chosen ? "each chosen routine" : "the whole run", weighting(gates),
                            100 * gates->options.limit,
                            diff->new->profile->run.samples ? ", or than the sampling error" : ""));
    if (gates->options.on_growth)
        g_ptr_array_add(lines, g_strdup_printf("Passed: no finding is new, and no class of growth "
                                               "is worse (both profiles show one for %zu of %u "
                                               "routines).",
                                               gates->judged, diff->rows->len));
}

static void add_failure(GPtrArray *lines, const Gates *gates, const GateFailure *failure)
{
    g_autofree char *text = gate_failure_text(gates, failure);
    g_ptr_array_add(lines, g_strconcat("Failed: ", text, NULL));
}

GStrv gates_lines(const Gates *gates)
{
    GPtrArray *lines = g_ptr_array_new();
    LIST_EACH (failure, gates->failures)
        if (failure->kind != FAILURE_GROWTH)
            add_failure(lines, gates, failure);
    size_t worse = 0;
    LIST_EACH (failure, gates->failures)
        if (failure->kind == FAILURE_GROWTH && worse++ < WORSE_CLASSES_TOLD)
            add_failure(lines, gates, failure);
    if (worse > WORSE_CLASSES_TOLD)
        g_ptr_array_add(
            lines,
            g_strdup_printf("In all, %zu routines grow worse, their callers included.", worse));
    if (!gates->failures.count)
        add_passes(lines, gates);
    g_ptr_array_add(lines, NULL);
    return (GStrv)g_ptr_array_free(lines, FALSE);
}

json_t *gates_json(const Gates *gates)
{
    static const char *const kinds[] = {"total",  "routine", "new-routines",
                                        "growth", "finding", "incomplete"};
    if (!gates->options.on_amount && !gates->options.on_growth)
        return json_null();
    json_t *failures = json_array();
    LIST_EACH (failure, gates->failures) {
        const char *name = failure->kind == FAILURE_INCOMPLETE ? NULL
                           : failure->kind == FAILURE_FINDING
                               ? finding_owner(failure->finding)->name
                               : failure->row->name;
        json_array_append_new(
            failures, json_pack("{ss so so}", "kind", kinds[failure->kind], "name", json_text(name),
                                "message", json_text_take(gate_failure_text(gates, failure))));
    }
    return json_pack("{sb so}", "passed", !gates->failures.count, "failures", failures);
}
