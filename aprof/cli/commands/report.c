/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/text/report.h"
#include "cli/support/choose.h"
#include "cli/support/command.h"
#include "cli/support/load.h"
#include "cli/support/sources.h"

static int report(const Command *command, char **words)
{
    g_autofree char *format = NULL, *sort = NULL, *by = NULL;
    g_autofree char *top = NULL, *min_share = NULL, *measure_text = NULL;
    g_auto(GStrv) patterns = NULL, objects = NULL;
    const GOptionEntry options[] = {
        OPTION_FORMAT(&format),
        OPTION_TEXTS("routine", 'r', &patterns, "NAME",
                     "Only these routines; may be repeated. One is shown in detail"),
        OPTION_TEXTS("object", 0, &objects, "GLOB",
                     "Only routines of this executable or library; may be repeated"),
        OPTION_TEXT("min-share", 0, &min_share, "5%", "Only rows with this share of the cost"),
        OPTION_TEXT("sort", 0, &sort, "KEY", "cost (default), self, calls, size, growth or name"),
        OPTION_TOP(&top),
        OPTION_MEASURE(&measure_text),
        OPTION_TEXT("by", 0, &by, "KEY", "routine (default), file, line or inlined (function)"),
        OPTION_DEBUG_DIR,
        OPTION_END,
    };
    g_auto(GStrv) paths = options_parse(command, options, words);
    ReportOptions view = {
        .format = option_format(format),
        .sort = option_choice("sort", sort, report_sort_names),
        .by = option_choice("by", by, grouping_names),
        .min_share = option_share("min-share", min_share, 0),
        .objects = objects,
        .is_of_one_measure = measure_text,
        .read_source = source_read,
    };
    view.top = option_top(top, view.format);
    CostUnit measure = option_measure(measure_text);

    g_auto(Version) version =
        load_version(paths, loading_for_report(view.format) | (objects ? TWINS_APART : 0));
    load_select_measure(&version, measure);
    g_autoptr(GPtrArray) routines = patterns ? choose_all(version.profile, patterns) : NULL;
    view.routines = routines;
    report_print(stdout, version.profile, version.sweep, &view);
    return STATUS_OK;
}

const Command report_command = {
    .name = "report",
    .arguments = "FILE...",
    .summary = "Show the findings and the routines of a profile",
    .details = "FILE... is profiles or folders of them, pooled. Profiles of several workloads, as\n"
               "aprof sweep leaves them, are also judged against the workload.\n\n"
               "Examples:\n"
               "  aprof report prog.aprof\n"
               "  aprof report --routine 'parse*' --sort=self prog.aprof\n"
               "  aprof report --measure=peak prog.aprof\n"
               "  aprof report --by=line --format=csv prog.aprof\n",
    .run = report,
};
