/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/support/charting.h"
#include "cli/support/output.h"
#include "render/chart/columns.h"

static int points(const Command *command, char **words)
{
    g_auto(ChartOptions) wanted = {0};
    g_autofree char *format_name = NULL, *path = NULL;
    const GOptionEntry options[] = {
        CHART_OPTIONS(wanted),
        OPTION_TEXT("format", 0, &format_name, "FORMAT",
                    "text (default), json, csv, markdown or gnuplot"),
        OPTION_TEXT("output", 'o', &path, "OUT", "Write to this file"),
        OPTION_DEBUG_DIR,
        OPTION_END,
    };
    g_auto(GStrv) paths = options_parse(command, options, words);
    unsigned format = option_format_or(format_name, "gnuplot");
    output_check_apart(path, paths, wanted.baseline);

    g_auto(Chart) chart =
        chart_asked_for(&wanted, paths, format == AS_OWN ? MATCH_SEVERAL : MATCH_ONE);
    Output output = output_open(path);
    if (format == AS_OWN)
        columns_print_for_gnuplot(output.stream, &chart);
    else
        columns_print(output.stream, format, &chart);
    output_close(&output);
    return STATUS_OK;
}

const Command points_command = {
    .name = "points",
    .arguments = "--routine NAME FILE...",
    .summary = "Print a routine's cost by input size, as columns that gnuplot reads",
    .details =
        "There is a row for each input size:\n"
        "   1 size         7 total_once  the total, with recursion counted once\n"
        "   2 calls        8 stddev      of the cost of these calls\n"
        "   3 min          9 amortized   the mean cost of all calls up to this size\n"
        "   4 mean        10 memory, 11 kernel, 12 thread: a call's input, by origin\n"
        "   5 max         13 fit         the fitted worst cost\n"
        "   6 total       14 ratio       max, divided by the bound\n"
        "NaN is not known. The kinds workload, timeline and loops have columns of their own.\n"
        "--format=gnuplot adds the titles, as commands that the installed scripts load.\n\n"
        "Example:\n"
        "  aprof points --routine parse prog.aprof > parse.dat\n",
    .run = points,
};
