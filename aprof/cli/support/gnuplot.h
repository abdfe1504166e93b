/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Running gnuplot on the installed scripts. No shell takes part. */
#ifndef APROF_CLI_SUPPORT_GNUPLOT_H
#define APROF_CLI_SUPPORT_GNUPLOT_H

#include "render/chart/chart.h"

/* The folder of the installed scripts. The caller frees it. */
char *gnuplot_folder(void);

/* The picture, in the format "text", "svg", "png" or "pdf"; or fails. A NULL `script` stands for
 * the installed one of the chart's kind. */
GBytes *gnuplot_draw(Chart *chart, const char *format, const char *script);

#endif
