/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The options that aprof points and aprof plot share, and the chart that they ask for. */
#ifndef APROF_CLI_SUPPORT_CHARTING_H
#define APROF_CLI_SUPPORT_CHARTING_H

#include "cli/support/command.h"
#include "render/chart/chart.h"

typedef struct {
    GStrv patterns;
    char *kind, *finding, *bound, *log, *baseline, *title, *measure;
    gboolean self, overlay;
} ChartOptions;

/* clang-format off */
#define CHART_OPTIONS(into) \
    OPTION_TEXTS("routine", 'r', &(into).patterns, "NAME", "The routine; repeat it for several"), \
    OPTION_TEXT("kind", 'k', &(into).kind, "KIND", "The kind of chart (default: cost)"), \
    OPTION_TEXT("finding", 0, &(into).finding, "N", "Without --routine: which finding (default: 1)"), \
    OPTION_MEASURE(&(into).measure), \
    OPTION_FLAG("self", 0, &(into).self, "Self cost, which leaves out the callees"), \
    OPTION_TEXT("bound", 0, &(into).bound, "'n log n'", "The ratio's divisor (default: the fitted class)"), \
    OPTION_TEXT("baseline", 0, &(into).baseline, "OLD", "Show this profile or folder too"), \
    OPTION_FLAG("overlay", 0, &(into).overlay, "Show each FILE apart, instead of pooled"), \
    OPTION_TEXT("log", 0, &(into).log, "x|y|xy", "Logarithmic axes"), \
    OPTION_TEXT("title", 0, &(into).title, "TEXT", "The chart's title")
/* clang-format on */

void chart_options_free(ChartOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChartOptions, chart_options_free)

/* Whether one --routine may match several routines, or must name one. */
typedef enum { MATCH_ONE, MATCH_SEVERAL } Ambiguity;

/* Reads the profiles. Returns a chart with at least one track, or fails. */
Chart chart_asked_for(const ChartOptions *options, char *const *paths, Ambiguity ambiguity);

#endif
