/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A chart: datasets of one kind, with the words that go around them. It owns all that it holds, so
 * it outlives the profiles. columns.h prints one, and the scripts in gnuplot/ draw it. */
#ifndef APROF_RENDER_CHART_CHART_H
#define APROF_RENDER_CHART_CHART_H

#include "analysis/findings/findings.h"
#include "analysis/tables/dataset.h"
#include "render/chart/kinds.h"

/* One routine of one profile. The gnuplot scripts use this word too. */
typedef struct {
    char *label; /* what sets it apart from the chart's other tracks */
    Dataset dataset;
} Track;

typedef struct {
    ChartKind kind;
    CostKind cost;
    Run run;        /* for the units; of its texts, only the event is kept */
    char *title;    /* not escaped, like every text here */
    char *headline; /* of the finding that it shows, or NULL */
    char *note;     /* what a reader must know besides, or NULL */
    char *bound;    /* what the ratios were divided by, or NULL */
    bool log_x, log_y;
    LIST(Track) tracks;
} Chart;

Chart chart_new(ChartKind kind, CostKind cost, const Run *run);

/* Adds a routine's track. Only CHART_WORKLOAD uses the sweep, and there a
 * NULL routine is the whole run. Adds nothing and returns false if the profile has no such data. */
bool chart_add(Chart *chart, const Profile *profile, const Sweep *sweep, const Routine *routine,
               const char *label);

/* Gives a chart of tuples its ratios. Without a guess, takes the worst class that was fitted. */
void chart_divide(Chart *chart, const Guess *guess);

/* Thins each track to `most` rows, and says so in the note. */
void chart_thin(Chart *chart, size_t most);

/* The chart that shows the evidence for a finding, and the routine that it is about. */
const Routine *finding_charted(const Finding *finding);
Chart chart_of_finding(const Findings *findings, const Finding *finding);

void chart_free(Chart *chart);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Chart, chart_free)

/* "fit: 3 n^2 + 5", with the class that fits as well; or why there is none. The caller frees it. */
char *chart_fit_text(const Growth *growth);

#endif
