/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/sarif/log.h"

#include "analysis/findings/path.h"
#include "analysis/names/matching.h"
#include "analysis/names/users_code.h"
#include "render/text/warnings.h"
#include "render/verdicts/story.h"

#include <string.h>

static const struct {
    const char *id, *name, *summary, *help;
} rules[] = {
    [RULE_FINDING] = {"finding", "SuperlinearGrowth", "The cost grows faster than n log n.",
                      "A loop repeats work that itself grows with the input. Keep the result, look "
                      "it up in an index, or go on from where the last round ended. To live with "
                      "it, add an `accept` line to the file of aprof check --bounds."},
    [RULE_LEAD] = {"lead", "PossibleSuperlinearGrowth", "The cost may grow faster than n log n.",
                   "The run leaves a doubt. Settle it with aprof sweep."},
    [RULE_BOUND_EXCEEDED] = {"bound-exceeded", "BoundExceeded",
                             "A routine grows faster than its declared bound.",
                             "aprof report --routine NAME shows its cost at each input size."},
    [RULE_BOUND_UNCHECKED] =
        {"bound-unchecked", "BoundUnchecked", "A declared bound could not be checked.",
         "The routine must be called, not be inlined, and see a wide range of input sizes."},
    [RULE_GROWTH_WORSE] = {"growth-worse", "WorseGrowth",
                           "A routine has a worse class of growth than before.",
                           "aprof plot with both profiles shows the two curves."},
    [RULE_COST_ROSE] = {"cost-rose", "CostRegression", "A cost rose by more than the limit.",
                        "aprof diff --by=line shows where the difference lies."},
};

Sarif sarif_new(LocateSource locate)
{
    return (Sarif){locate, json_array(), json_array(), true};
}

/* Braces would be placeholders, and brackets before a parenthesis a link, as in operator[](int). */
static json_t *message_of_lines(char *const *lines)
{
    GString *text = g_string_new(NULL);
    for (char *const *each = lines; *each; each++) {
        g_autofree char *line = text_for_terminal(*each);
        bool has_link = strstr(line, "](");
        g_string_append(text, each == lines ? "" : "\n");
        for (const char *at = line; *at; at++) {
            if (strchr("{}", *at))
                g_string_append_c(text, *at);
            else if (has_link && strchr("[]\\", *at))
                g_string_append_c(text, '\\');
            g_string_append_c(text, *at);
        }
    }
    return json_pack("{so}", "text", json_text_take(g_string_free(text, FALSE)));
}

static json_t *message_of(const char *text)
{
    return message_of_lines((char *[]){(char *)text, NULL});
}

/* The C library's paths are relative, and could be taken for the repository's. */
static char *path_within(const Sarif *log, const Routine *routine, const char *file)
{
    return routine && is_in_c_library(routine) && *file != '/'
               ? NULL
               : log->locate(file, routine ? routine->path : "");
}

bool sarif_is_in_repository(const Sarif *log, const Routine *routine, const Place *place)
{
    g_autofree char *path = place ? path_within(log, routine, place->file) : NULL;
    return path;
}

static json_t *physical_location(const Sarif *log, const Routine *routine, const char *file,
                                 uint64_t line)
{
    g_autofree char *inside = path_within(log, routine, file);
    bool is_absolute = !inside && *file == '/';
    g_autofree char *path =
        is_absolute ? g_canonicalize_filename(file, NULL) : g_strdup(inside ? inside : file);
    g_autofree char *escaped = g_uri_escape_string(path, "/", FALSE);
    json_t *artifact = json_pack(
        "{so ss*}", "uri", json_text_take(g_strconcat(is_absolute ? "file://" : "", escaped, NULL)),
        "uriBaseId", inside ? "%SRCROOT%" : NULL);
    return json_pack("{so so*}", "artifactLocation", artifact, "region",
                     line ? json_pack("{so}", "startLine", json_count(line)) : NULL);
}

/* Code without lines is at its executable or library. */
static json_t *location_of(const Sarif *log, const Routine *routine, const Place *place)
{
    const char *file = place ? place->file : routine ? routine->path : "";
    return json_pack("{so* so*}", "physicalLocation",
                     *file ? physical_location(log, routine, file, place ? place->line : 0) : NULL,
                     "logicalLocations",
                     routine ? json_pack("[{so ss}]", "fullyQualifiedName",
                                         json_text(routine->name), "kind", "function")
                             : NULL);
}

/* The fingerprint has no line, so that a result stays the same one when code above it changes. */
static json_t *add_result(Sarif *log, SarifRule rule, bool fails, json_t *message, json_t *location,
                          const char *subject)
{
    json_t *result =
        json_pack("{ss si ss so s[o] s{so}}", "ruleId", rules[rule].id, "ruleIndex", rule, "level",
                  fails ? "error" : "warning", "message", message, "locations", location,
                  "partialFingerprints", "cause/v1",
                  json_text_take(g_compute_checksum_for_string(G_CHECKSUM_SHA256, subject, -1)));
    json_array_append_new(log->results, result);
    return result;
}

void sarif_add_finding(Sarif *log, const Findings *findings, const Finding *finding, bool fails,
                       const char *advice)
{
    Steps steps = steps_with_inlined(finding_path(findings, finding));
    Step shown = {finding_owner(finding), .place = finding->place};
    g_autoptr(json_t) flow = json_array();
    LIST_EACH (step, steps) {
        if (!sarif_is_in_repository(log, step->routine, step->place))
            continue;
        shown = *step;
        g_autofree char *name = name_bare(step_function(step));
        json_t *location = location_of(log, step->routine, step->place);
        json_object_set_new(location, "message", message_of(name));
        json_array_append_new(flow, json_pack("{so}", "location", location));
    }
    LIST_FREE(steps);

    g_auto(GStrv) story = finding_lines(findings, finding);
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    g_strv_builder_addv(all, (const char **)story);
    g_strv_builder_addv(all, (const char *[]){advice, NULL});
    g_auto(GStrv) lines = g_strv_builder_end(all);
    g_autofree char *owner = name_across_builds(finding_owner(finding)->name);
    g_autofree char *scan = name_as_called(finding->routine);
    g_autofree char *subject =
        g_strjoin("\n", owner, scan, shown.place ? file_name(shown.place->file) : "", NULL);
    json_t *result =
        add_result(log, finding->doubt ? RULE_LEAD : RULE_FINDING, fails, message_of_lines(lines),
                   location_of(log, shown.routine, shown.place), subject);
    if (json_array_size(flow) > 1)
        json_object_set_new(result, "codeFlows",
                            json_pack("[{s[{sO}]}]", "threadFlows", "locations", flow));
}

void sarif_add_failure(Sarif *log, SarifRule rule, const char *subject, const char *text,
                       const Routine *routine, const Place *otherwise)
{
    const Place *home = routine ? routine_home(routine) : NULL;
    const Place *place =
        otherwise && !sarif_is_in_repository(log, routine, home) ? otherwise : home;
    add_result(log, rule, true, message_of(text), location_of(log, routine, place), subject);
}

void sarif_add_warning(Sarif *log, const Warning *warning, bool fails)
{
    g_autofree char *sentence = warning_sentence(warning);
    json_array_append_new(log->notifications,
                          json_pack("{ss so}", "level", fails ? "error" : "warning", "message",
                                    message_of(sentence)));
    log->is_whole &= !fails;
}

void sarif_print(FILE *out, Sarif *log)
{
    json_t *described = json_array();
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        json_array_append_new(
            described, json_pack("{ss ss s{ss} s{ss} s{ss} s{s[s]}}", "id", rules[i].id, "name",
                                 rules[i].name, "shortDescription", "text", rules[i].summary,
                                 "fullDescription", "text", rules[i].summary, "help", "text",
                                 rules[i].help, "properties", "tags", "performance"));
    json_t *run = json_pack("{s{s{ss ss so}} s[{sb so}] so}", "tool", "driver", "name", "aprof",
                            "version", PACKAGE_VERSION, "rules", described, "invocations",
                            "executionSuccessful", log->is_whole, "toolExecutionNotifications",
                            log->notifications, "results", log->results);
    g_autoptr(json_t) whole = json_pack("{ss ss s[o]}", "$schema",
                                        "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/"
                                        "os/schemas/sarif-schema-2.1.0.json",
                                        "version", "2.1.0", "runs", run);
    json_print(out, whole);
}
