/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/text/check.h"

#include "analysis/names/names.h"
#include "render/text/runs.h"
#include "render/text/warnings.h"
#include "render/verdicts/findings.h"
#include "render/verdicts/growth.h"

static char *describe_bound(const Ruling *ruling, const char *name)
{
    g_autofree char *growth = growth_text(&ruling->growth);
    const char *bound = growth_names[ruling->rule->class];
    const char *against = ruling->against_workload ? "the workload" : "its input";
    if (!ruling->run)
        return g_strdup_printf("%s cannot be held to %s: %s. Profile it again.", name, bound,
                               ruling->growth.reason);
    g_autofree char *unit = ruling->run->cost_unit <= COST_BLOCKS
                                ? g_strdup("")
                                : g_strconcat(" in ", text_cost_unit(ruling->run), NULL);
    if (ruling->outcome != OUTCOME_UNDECIDED)
        return g_strdup_printf(
            "%s grows%s as %s with %s, %s its bound of %s.", name, unit, growth, against,
            ruling->outcome == OUTCOME_WITHIN ? "within" : "which exceeds", bound);
    return g_strdup_printf("%s may or may not keep to %s: %s%s. Profile it over a wider range of "
                           "sizes, as aprof sweep does.",
                           name, bound, *growth ? "it grows as " : ruling->growth.reason, growth);
}

char *ruling_sentence(const Ruling *ruling)
{
    const Rule *rule = ruling->rule;
    if (!ruling->routine) {
        REQUIRE(rule);
        return g_strdup_printf(
            rule->accepts
                ? "`accept %s` matches no finding here; remove it once that code is mended."
                : "no routine matches '%s'. Was it renamed, inlined or never called?",
            rule->pattern);
    }
    g_autofree char *name = name_short(ruling->routine->name);
    if (!ruling->finding)
        return describe_bound(ruling, name);
    const char *tier = ruling->finding->doubt ? "lead" : "finding";
    if (ruling->outcome == OUTCOME_ACCEPTED)
        return g_strdup_printf("the %s in %s is accepted.", tier, name);
    if (ruling->outcome == OUTCOME_SMALL)
        return g_strdup_printf("the %s in %s is under --min-share.", tier, name);
    g_autofree char *pattern = pattern_to_accept(ruling->finding);
    g_autofree char *place = text_place(ruling->finding->place);
    return g_strdup_printf("the %s in %s%s%s. To live with it, add `accept %s <= %s` to the file "
                           "of --bounds.",
                           tier, name, place ? " at " : "", place ? place : "", pattern,
                           growth_names[growth_at_most(&ruling->growth)]);
}

static json_t *ruling_json(const Ruling *ruling)
{
    const Rule *rule = ruling->rule;
    REQUIRE(rule || ruling->routine);
    const char *name = ruling->routine ? ruling->routine->name : rule->pattern;
    return json_pack("{so so ss sb so so so so}", "routine", json_text(name), "measure",
                     json_text(ruling->run ? measure_name(ruling->run) : NULL), "outcome",
                     outcome_names[ruling->outcome], "passed", !ruling_fails(ruling), "growth",
                     growth_json(&ruling->growth), "bound",
                     json_text(rule ? growth_names[rule->class] : NULL), "line",
                     rule ? json_count(rule->line) : json_null(), "text",
                     json_text_take(ruling_sentence(ruling)));
}

static size_t failures_in(const Check *check)
{
    size_t failures = 0;
    LIST_EACH (ruling, check->rulings)
        failures += ruling_fails(ruling);
    return failures;
}

bool check_passes(const Check *check)
{
    bool is_whole = true;
    LIST_EACH (warning, check->pooled->warnings)
        is_whole &= !warning_fails_gates(*warning);
    return is_whole && !failures_in(check);
}

static void print_for_people(FILE *out, Format format, const Check *check, ReadSource read)
{
    warnings_print(out, format, "Warning", check->pooled);
    if (check->findings->sweep)
        lack_of_measures_print(out, format, check->pooled);
    if (!check->findings->list.count)
        all_clear_print(out, format, check->findings);
    LIST_EACH (ruling, check->rulings)
        if (ruling->finding && ruling_fails(ruling))
            finding_print(out, format, check->findings, ruling->finding, read);
    LIST_EACH (ruling, check->rulings) {
        g_autofree char *sentence = ruling_sentence(ruling);
        const char *mark = ruling_fails(ruling) ? "FAIL" : "ok  ";
        if (ruling->rule)
            line_print(out, format, "%s %s:%zu: %s", mark, check->bounds_path, ruling->rule->line,
                       sentence);
        else
            line_print(out, format, "%s %s", mark, sentence);
    }
    if (failures_in(check))
        line_print(out, format, "The check failed on %zu of %zu.", failures_in(check),
                   check->rulings.count);
    else if (!check_passes(check))
        line_print(out, format, "The check failed: the profile is incomplete.");
    else
        line_print(out, format, "The check passed.");
}

void check_print(FILE *out, Format format, const Check *check, ReadSource read)
{
    static const Column columns[] = {
        {"routine", NULL, SHOW_NAME},
        {"outcome", NULL, SHOW_TEXT},
        {"passed", NULL, SHOW_TEXT},
        {"growth", NULL, SHOW_TEXT},
        {"bound", NULL, SHOW_TEXT},
        {"line", NULL, SHOW_COUNT},
        {0},
    };
    if (format_is_for_people(format)) {
        print_for_people(out, format, check, read);
        return;
    }
    g_autoptr(json_t) rows = json_array();
    LIST_EACH (ruling, check->rulings)
        json_array_append_new(rows, ruling_json(ruling));
    if (format != AS_JSON) {
        table_print(out, format, columns, rows);
        return;
    }
    const Findings *findings = check->findings;
    g_autoptr(json_t) whole = json_pack("{sb}", "passed", check_passes(check));
    warnings_add_to(whole, check->pooled);
    json_object_update_new(
        whole, json_pack("{so so sO}", "findings", findings_json(findings, &findings->list),
                         "leads", findings_json(findings, &findings->leads), "rows", rows));
    json_print(out, whole);
}
