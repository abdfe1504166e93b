/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A chart's numbers as text. */
#ifndef APROF_RENDER_CHART_COLUMNS_H
#define APROF_RENDER_CHART_COLUMNS_H

#include "render/chart/chart.h"
#include "render/formats/table.h"

/* AS_TEXT is a gnuplot data file: comments, then rows, with two blank lines between tracks. */
void columns_print(FILE *out, Format format, const Chart *chart);

/* The same columns as datablocks, and the chart's words as variables, for gnuplot's `load`.
 * gnuplot/aprof.gp lists them. Users' text is quoted so that gnuplot runs none of it.
 * Thins the chart first if it has more rows than a picture can show. */
void columns_print_for_gnuplot(FILE *out, Chart *chart);

/* A whole number where it is one, and null where it is not known. */
json_t *json_value(Value value);

#endif
