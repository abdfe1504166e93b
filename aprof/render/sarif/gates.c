/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/sarif/gates.h"

#include "analysis/names/matching.h"
#include "render/text/gates.h"

void check_print_sarif(FILE *out, const Check *check, LocateSource locate)
{
    Sarif log = sarif_new(locate);
    g_autofree char *bounds =
        check->bounds_path ? g_canonicalize_filename(check->bounds_path, NULL) : NULL;
    LIST_EACH (warning, check->pooled->warnings)
        sarif_add_warning(&log, *warning, warning_fails_gates(*warning));
    LIST_EACH (ruling, check->rulings) {
        if (!ruling_fails(ruling))
            continue;
        g_autofree char *sentence = ruling_sentence(ruling);
        if (ruling->finding) {
            g_autofree char *advice = g_strconcat("The check fails on ", sentence, NULL);
            sarif_add_finding(&log, check->findings, ruling->finding, true, advice);
            continue;
        }
        sarif_add_failure(
            &log, ruling->outcome == OUTCOME_EXCEEDS ? RULE_BOUND_EXCEEDED : RULE_BOUND_UNCHECKED,
            ruling->routine ? ruling->routine->name : ruling->rule->pattern, sentence,
            ruling->routine, &(Place){.file = bounds, .line = ruling->rule->line});
    }
    sarif_print(out, &log);
}

/* A rise of the whole run has no line of its own, so it goes where the repository's code rose most.
 */
static const Routine *chief_riser(const Sarif *log, const Diff *diff)
{
    for (size_t i = 0; i < diff->rows->len; i++) {
        const Routine *routine = ((const DiffRow *)diff->rows->pdata[i])->new->routine;
        if (routine && sarif_is_in_repository(log, routine, routine_home(routine)))
            return routine;
    }
    return diff->rows->len ? ((const DiffRow *)diff->rows->pdata[0])->new->routine : NULL;
}

static void add_gate_failure(Sarif *log, const Gates *gates, const GateFailure *failure)
{
    g_autofree char *text = gate_failure_text(gates, failure);
    const Routine *riser = chief_riser(log, gates->diff);
    bool is_total = failure->kind == FAILURE_TOTAL;
    if (g_str_has_prefix(text, "the ") || g_str_has_prefix(text, "with "))
        *text = g_ascii_toupper(*text);
    sarif_add_failure(log, failure->kind == FAILURE_GROWTH ? RULE_GROWTH_WORSE : RULE_COST_ROSE,
                      is_total ? "" : failure->row->name, text,
                      is_total ? riser : failure->row->new->routine,
                      riser ? routine_home(riser) : NULL);
}

static bool fails_on(const Gates *gates, const Warning *warning)
{
    LIST_EACH (failure, gates->failures)
        if (failure->warning == warning)
            return true;
    return false;
}

void gates_print_sarif(FILE *out, const Gates *gates, LocateSource locate)
{
    Sarif log = sarif_new(locate);
    LIST_EACH (version, *gates->diff->versions)
        LIST_EACH (warning, version->profile->warnings)
            sarif_add_warning(&log, *warning, fails_on(gates, *warning));
    g_auto(Gates) growth = gates_of(gates->diff, &(GateOptions){.on_growth = true});
    LIST_EACH (failure, growth.failures)
        if (failure->kind == FAILURE_FINDING)
            sarif_add_finding(&log, &growth.findings, failure->finding, gates->options.on_growth,
                              "It is new, or worse than before.");
    LIST_EACH (failure, gates->failures)
        if (failure->kind != FAILURE_FINDING && failure->kind != FAILURE_INCOMPLETE)
            add_gate_failure(&log, gates, failure);
    sarif_print(out, &log);
}
