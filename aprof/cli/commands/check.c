/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/support/command.h"
#include "cli/support/load.h"
#include "cli/support/sources.h"
#include "render/sarif/gates.h"

static Rules read_rules(const char *path)
{
    g_autofree char *text = NULL;
    g_autoptr(GError) error = NULL;
    size_t length = 0, line = 0;
    if (!g_file_get_contents(path, &text, &length, &error))
        fail("%s", error->message);
    Rules rules = {0};
    const char *cause = rules_parse(&rules, text, length, &line);
    if (cause)
        fail("%s:%zu: %s", path, line, cause);
    if (!rules.count)
        warn("%s declares nothing, so only findings are checked", path);
    return rules;
}

static int check(const Command *command, char **words)
{
    g_autofree char *path = NULL, *format_name = NULL, *min_share = NULL, *measure = NULL;
    gboolean leads = FALSE;
    const GOptionEntry options[] = {
        OPTION_TEXT("bounds", 0, &path, "FILE", "Bounds on routines, and accepted findings"),
        OPTION_TEXT("min-share", 0, &min_share, "5%",
                    "The share of its run or part at which a finding fails (default: any)"),
        OPTION_MEASURE(&measure),
        OPTION_FLAG("leads", 0, &leads, "Fail on a lead too"),
        OPTION_FORMAT_OR_SARIF(&format_name),
        OPTION_DEBUG_DIR,
        OPTION_END,
    };
    g_auto(GStrv) paths = options_parse(command, options, words);
    Format format = option_format_or(format_name, "sarif");
    Strictness strictness = {option_measure(measure), option_share("min-share", min_share, 0),
                             leads};
    g_auto(Rules) rules = path ? read_rules(path) : (Rules){0};
    g_auto(Version) version = load_version(paths, loading_for_report(format));
    load_warn_of_blind_gate(&version);
    load_require_measure(&version, strictness.measure);
    g_auto(Findings) findings = findings_in(version.profile, version.sweep, strictness.measure,
                                            min_share ? strictness.least_share : 1);
    Check result = {path, version.profile, &findings,
                    rules_apply(&rules, &version, &findings, strictness)};
    if (format == AS_OWN)
        check_print_sarif(stdout, &result, source_in_repository);
    else
        check_print(stdout, format, &result, source_read);
    bool passed = check_passes(&result);
    LIST_FREE(result.rulings);
    return passed ? STATUS_OK : STATUS_GATE_FAILED;
}

const Command check_command = {
    .name = "check",
    .arguments = "FILE...",
    .summary = "Fail on a finding, or on a routine that outgrows its bound",
    .details = "The bounds file has one rule a line, and # starts a comment:\n"
               "  parse <= n             1, log n, n, n log n, n^1.5, n^2, n^3 or exp\n"
               "  sort_* <= n log n      a name or a glob, as for --routine\n"
               "  accept dedupe <= n^2   a known finding; without <=, of any class\n"
               "  save <= n --measure=io in another measure than instructions\n"
               "A bound fails too if its routine is absent, or its growth cannot be told.\n\n"
               "Examples:\n"
               "  aprof check --bounds bounds.txt prog.aprof\n"
               "  aprof check --format=sarif prog.aprof >aprof.sarif\n",
    .run = check,
};
