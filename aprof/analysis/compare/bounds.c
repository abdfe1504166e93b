/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/compare/bounds.h"

#include "analysis/findings/sameness.h"
#include "analysis/findings/thresholds.h"
#include "analysis/forecast/surface.h"
#include "analysis/names/matching.h"
#include "analysis/names/patterns.h"
#include "analysis/names/users_code.h"

#include <string.h>

const char *const outcome_names[] = {"within", "accepted", "unused",    "small", "finding",
                                     "lead",   "exceeds",  "undecided", "absent"};

void rules_free(Rules *rules)
{
    LIST_EACH (rule, *rules)
        g_free(rule->pattern);
    LIST_FREE(*rules);
}

/* A # inside a word is part of a name, as in {lambda()#1}. */
static char *without_comment(char *line)
{
    for (char *at = line; (at = strchr(at, '#')); at++)
        if (at == line || g_ascii_isspace(at[-1]))
            *at = '\0';
    return g_strstrip(line);
}

/* The last <= that is not the name of a C++ operator; or NULL. */
static char *find_sign(char *line)
{
    char *sign = g_strrstr(line, "<=");
    size_t before = sign ? (size_t)(sign - line) : 0;
    bool is_name =
        before >= strlen("operator") && g_str_has_prefix(sign - strlen("operator"), "operator");
    return is_name ? NULL : sign;
}

/* Blanks out a --measure=NAME anywhere in the line. */
static const char *take_measure(char *line, CostUnit *measure)
{
    g_autoptr(GRegex) option =
        g_regex_new("(?<!\\S)--measure[= \\t]+(\\S*)", G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start, end;
    if (!g_regex_match(option, line, 0, &match) || !g_match_info_fetch_pos(match, 0, &start, &end))
        return NULL;
    g_autofree char *name = g_match_info_fetch(match, 1);
    memset(line + start, ' ', end - start);
    g_strstrip(line);
    return measure_parse(name, measure) ? NULL
                                        : "the measure is none of instructions, allocated, peak, "
                                          "syscalls, io, clock-reads and slowest-rank";
}

static const char *parse_rule(char *line, Rule *rule)
{
    size_t word = strcspn(line, " \t");
    char *rest = line + word + strspn(line + word, " \t");
    rule->accepts = word == strlen("accept") && !g_ascii_strncasecmp(line, "accept", word) &&
                    !g_str_has_prefix(rest, "<=");
    line = rule->accepts ? rest : line;
    rule->class = GROWTH_EXPONENTIAL;
    char *sign = find_sign(line);
    if (!sign && !rule->accepts)
        return "a line is `ROUTINE <= CLASS`, as in `parse <= n log n`, or `accept ROUTINE`";
    if (sign && !growth_parse(g_strstrip(sign + 2), &rule->class))
        return "the class after <= is none of 1, log n, n, n log n, n^1.5, n^2, n^3 and exp";
    if (sign)
        *sign = '\0';
    if (!*g_strstrip(line))
        return "the routine's name is missing";
    rule->pattern = g_strdup(line);
    return NULL;
}

const char *rules_parse(Rules *rules, const char *text, size_t length, size_t *line)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    *line = 1;
    if (memchr(text, '\0', length))
        return "this is binary data or UTF-16; save the bounds as plain UTF-8 text";
    text += g_str_has_prefix(text, byte_order_mark) ? strlen(byte_order_mark) : 0;
    g_autoptr(GString) whole = g_string_new(text);
    g_string_replace(whole, "\r\n", "\n", 0);
    g_string_replace(whole, "\xc2\xa0", " ", 0); /* the no-break space of a pasted line */
    g_auto(GStrv) lines = g_strsplit_set(whole->str, "\r\n", -1);
    CostUnit usual = (CostUnit)ANY_MEASURE;
    for (char **each = lines; *each; each++, ++*line) {
        Rule rule = {.line = *line, .measure = usual};
        char *words = without_comment(*each);
        const char *cause = take_measure(words, &rule.measure);
        usual = *words ? usual : rule.measure;
        cause = *words && !cause ? parse_rule(words, &rule) : cause;
        if (cause)
            return cause;
        if (rule.pattern)
            LIST_PUSH(*rules, rule);
    }
    return NULL;
}

/* Any routine that the finding names will do. */
static bool names(const char *pattern, const Finding *finding)
{
    g_autoptr(GPtrArray) named = routines_matching(finding->profile, pattern);
    return g_ptr_array_find(named, finding->routine, NULL) ||
           g_ptr_array_find(named, finding->landing, NULL) ||
           g_ptr_array_find(named, finding->caller, NULL) ||
           g_ptr_array_find(named, finding->entry, NULL) ||
           (finding->edge && g_ptr_array_find(named, finding->edge->callee, NULL));
}

/* The scan may also be an inlined function. Of two calls that cost about as much, either may come
 * first in the next run. */
static bool names_both_ends(const char *pattern, const Finding *finding)
{
    g_auto(GStrv) ends =
        g_regex_split_simple("\\s+with\\s+", pattern, G_REGEX_RAW | G_REGEX_CASELESS, 0);
    if (g_strv_length(ends) != 2 || !names(ends[0], finding))
        return false;
    g_autoptr(GPtrArray) scans = routines_matching(finding->profile, ends[1]);
    return names(ends[1], finding) || place_is_inlined_in(finding->scan_place, ends[1]) ||
           (finding->other_edge && 2 * finding->other_cost >= MOST * finding->cost &&
            g_ptr_array_find(scans, finding->other_edge->callee, NULL));
}

static bool accepts_view(const Rule *rule, const Finding *finding)
{
    return rule->accepts && growth_at_least(&finding->growth) <= rule->class &&
           profile_in_measure(finding->profile, rule->measure) == finding->profile &&
           (names(rule->pattern, finding) || names_both_ends(rule->pattern, finding));
}

/* NULL if the scan is the loop's own, or a library's. Closures have no name to go by. */
static char *pattern_of_scan(const Finding *finding)
{
    for (const Place *place = finding->scan_place; place && place->function;
         place = place->parent) {
        g_autofree char *plain = name_plain(place->function);
        if (place_for_user(place) == place && g_regex_match_simple("^[\\w:]+$", plain, 0, 0))
            return g_steal_pointer(&plain);
    }
    const Routine *scan = finding->routine;
    return scan == finding_owner(finding) || is_standard(scan) || routine_is_nameless(scan)
               ? NULL
               : routine_pattern(finding->profile, scan);
}

char *pattern_to_accept(const Finding *finding)
{
    g_autofree char *loop = routine_pattern(finding->profile, finding_owner(finding));
    g_autofree char *scan = pattern_of_scan(finding);
    return g_strjoin(" with ", loop, scan, NULL);
}

static bool has_one_call(const Finding *finding)
{
    for (const Finding *view = finding; view; view = view->next_view)
        if (!view->edge != !finding->edge ||
            (view->edge && view->edge->offset != finding->edge->offset))
            return false;
    return true;
}

/* A rule for one measure does not cover what another call in the same loop does in another. */
static bool accepts(const Rule *rule, const Finding *finding)
{
    for (const Finding *view = finding; view; view = view->next_view)
        if (accepts_view(rule, view) &&
            (rule->measure == (CostUnit)ANY_MEASURE || has_one_call(finding)))
            return true;
    return false;
}

static Growth growth_with_workload(const Sweep *sweep, const Routine *routine, CostUnit measure)
{
    Sweep view = sweep_in_measure(sweep, measure);
    Growth growth = view.grid.count ? surface_growth(&view, routine, COST_COSTLIEST_CALL)
                    : view.runs.count >= SWEEP_FEWEST_RUNS
                        ? sweep_growth(&view, routine, COST_COSTLIEST_CALL)
                        : (Growth){0};
    sweep_view_free(&view);
    return growth;
}

static Growth growth_of_calls(const Profile *profile, const Routine *routine)
{
    const Routine *own = profile ? routine_in(profile, routine) : NULL;
    if (!profile)
        return (Growth){.reason = "the profile lacks this measure"};
    if (!run_counts_code(&profile->run) && !profile->run.samples && !(own && own->total.sum))
        return (Growth){.count = 1}; /* it has none at all */
    if (!own || !run_has_sizes(&profile->run))
        return (Growth){.reason = "there are no input sizes"};
    return growth_of_tuples(&own->tuples, COST_CUMULATIVE);
}

static Ruling judge(const Rule *rule, const Routine *routine, const Version *version,
                    CostUnit measure)
{
    const Profile *profile = profile_in_measure(version->profile, measure);
    Ruling ruling = {.rule = rule,
                     .routine = routine,
                     .outcome = OUTCOME_UNDECIDED,
                     .growth = growth_of_calls(profile, routine),
                     .run = profile ? &profile->run : NULL};
    Growth swept =
        ruling.growth.count ? (Growth){0} : growth_with_workload(version->sweep, routine, measure);
    ruling.against_workload = swept.count || swept.reason;
    ruling.growth = ruling.against_workload ? swept : ruling.growth;
    if (ruling.growth.count && growth_at_most(&ruling.growth) <= rule->class)
        ruling.outcome = OUTCOME_WITHIN;
    else if (ruling.growth.count && growth_at_least(&ruling.growth) > rule->class)
        ruling.outcome = OUTCOME_EXCEEDS;
    return ruling;
}

/* Marks the rules that accept it in `used`. */
static Ruling rule_on(const Finding *finding, const Rules *rules, bool *used,
                      const Findings *findings, Strictness strictness)
{
    Outcome outcome = finding->share < strictness.least_share ? OUTCOME_SMALL
                      : finding->doubt                        ? OUTCOME_LEAD
                                                              : OUTCOME_FINDING;
    Ruling ruling = {outcome,
                     .finding = finding,
                     .routine = finding_owner(finding),
                     .growth = finding->growth,
                     .run = &finding->profile->run,
                     .against_workload = findings->sweep};
    LIST_EACH (rule, *rules) {
        if (accepts(rule, finding)) {
            ruling.outcome = OUTCOME_ACCEPTED;
            ruling.rule = rule;
            used[rule - rules->at] = true;
        }
    }
    return ruling;
}

static bool cause_has_failed(const Rulings *rulings, const Finding *finding)
{
    LIST_EACH (ruling, *rulings)
        if (ruling_fails(ruling) && share_a_cause(ruling->finding, finding))
            return true;
    return false;
}

Rulings rules_apply(const Rules *rules, const Version *version, const Findings *findings,
                    Strictness strictness)
{
    Rulings rulings = {0};
    bool *used = g_new0(bool, rules->count + 1);
    LIST_EACH (finding, findings->list)
        LIST_PUSH(rulings, rule_on(finding, rules, used, findings, strictness));
    LIST_EACH (finding, findings->joined) {
        Ruling ruling = rule_on(finding, rules, used, findings, strictness);
        if (ruling_fails(&ruling) && !cause_has_failed(&rulings, finding))
            LIST_PUSH(rulings, ruling);
    }
    LIST_EACH (lead, findings->leads) {
        Ruling ruling = rule_on(lead, rules, used, findings, strictness);
        if (strictness.fails_leads)
            LIST_PUSH(rulings, ruling);
    }
    LIST_EACH (rule, *rules) {
        if (rule->accepts) {
            if (!used[rule - rules->at])
                LIST_PUSH(rulings, (Ruling){.outcome = OUTCOME_UNUSED, .rule = rule});
            continue;
        }
        g_autoptr(GPtrArray) routines = routines_matching(version->profile, rule->pattern);
        if (!routines->len)
            LIST_PUSH(rulings, (Ruling){.outcome = OUTCOME_ABSENT, .rule = rule});
        for (size_t i = 0; i < routines->len; i++)
            LIST_PUSH(rulings, judge(rule, routines->pdata[i], version,
                                     rule->measure == (CostUnit)ANY_MEASURE ? strictness.measure
                                                                            : rule->measure));
    }
    g_free(used);
    return rulings;
}
