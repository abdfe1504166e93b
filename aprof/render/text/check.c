/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/text/check.h"

#include "analysis/names/names.h"
#include "analysis/names/patterns.h"
#include "render/text/findings.h"
#include "render/text/growth.h"
#include "render/text/warnings.h"

static char *describe_bound(const Ruling *ruling, const char *name)
{
    g_autofree char *growth = growth_text(&ruling->growth);
    const char *bound = growth_names[ruling->rule->class];
    const char *against = ruling->against_workload ? "the workload" : "its input";
    if (ruling->outcome != OUTCOME_UNDECIDED)
        return g_strdup_printf("%s grows as %s with %s, %s its bound of %s.", name, growth, against,
                               ruling->outcome == OUTCOME_WITHIN ? "within" : "which exceeds",
                               bound);
    return g_strdup_printf("%s may or may not keep to %s: %s%s. Profile it over a wider range of "
                           "sizes, as aprof sweep does.",
                           name, bound, *growth ? "it grows as " : ruling->growth.reason, growth);
}

static char *describe(const Findings *findings, const Ruling *ruling)
{
    const Rule *rule = ruling->rule;
    if (!ruling->routine) {
        REQUIRE(rule);
        return g_strdup_printf(
            rule->accepts ? "no finding needs `accept %s`; the line can go."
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
    g_autofree char *pattern = routine_pattern(findings->profile, ruling->routine);
    return g_strdup_printf("the %s in %s. To live with it, add `accept %s <= %s` to the file "
                           "of --bounds.",
                           tier, name, pattern, growth_names[growth_at_most(&ruling->growth)]);
}

static json_t *ruling_json(const Findings *findings, const Ruling *ruling)
{
    const Rule *rule = ruling->rule;
    REQUIRE(rule || ruling->routine);
    const char *name = ruling->routine ? ruling->routine->name : rule->pattern;
    return json_pack("{so ss sb so so so so}", "routine", json_text(name), "outcome",
                     outcome_names[ruling->outcome], "passed", !ruling_fails(ruling), "growth",
                     growth_json(&ruling->growth), "bound",
                     json_text(rule ? growth_names[rule->class] : NULL), "line",
                     rule ? json_count(rule->line) : json_null(), "text",
                     json_text_take(describe(findings, ruling)));
}

static void print_for_people(FILE *out, Format format, const char *path, const Findings *findings,
                             const Rulings *rulings, size_t failures, bool is_whole)
{
    if (!findings->list.count)
        all_clear_print(out, format, findings);
    LIST_EACH (ruling, *rulings)
        if (ruling->finding && ruling_fails(ruling))
            finding_print(out, format, findings, ruling->finding);
    LIST_EACH (ruling, *rulings) {
        g_autofree char *sentence = describe(findings, ruling);
        const char *mark = ruling_fails(ruling) ? "FAIL" : "ok  ";
        if (ruling->rule)
            line_print(out, format, "%s %s:%zu: %s", mark, path, ruling->rule->line, sentence);
        else
            line_print(out, format, "%s %s", mark, sentence);
    }
    if (failures)
        line_print(out, format, "The check failed on %zu of %zu.", failures, rulings->count);
    else if (!is_whole)
        line_print(out, format, "The check failed: the profile is incomplete.");
    else
        line_print(out, format, "The check passed.");
}

bool rulings_print(FILE *out, Format format, const char *path, const Profile *pooled,
                   const Findings *findings, const Rulings *rulings)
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
    size_t failures = 0;
    LIST_EACH (ruling, *rulings)
        failures += ruling_fails(ruling);
    bool is_whole = true;
    LIST_EACH (warning, pooled->warnings)
        is_whole &= !warning_fails_gates(*warning);
    bool passed = !failures && is_whole;
    if (format_is_for_people(format)) {
        warnings_print(out, format, "Warning", pooled);
        print_for_people(out, format, path, findings, rulings, failures, is_whole);
        return passed;
    }
    g_autoptr(json_t) rows = json_array();
    LIST_EACH (ruling, *rulings)
        json_array_append_new(rows, ruling_json(findings, ruling));
    g_autoptr(json_t) whole =
        json_pack("{sb so so so sO}", "passed", passed, "warnings", warnings_json(pooled),
                  "findings", findings_json(findings, &findings->list), "leads",
                  findings_json(findings, &findings->leads), "rows", rows);
    if (format == AS_JSON)
        json_print(out, whole);
    else
        table_print(out, format, columns, rows);
    return passed;
}
