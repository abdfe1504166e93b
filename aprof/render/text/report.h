/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The report: the findings, then a table of routines, one routine in detail, or a breakdown.
 * docs/report.md describes what it shows. */
#ifndef APROF_RENDER_TEXT_REPORT_H
#define APROF_RENDER_TEXT_REPORT_H

#include "render/text/selection.h"

/* `sweep` holds the same runs by workload; it may be NULL or empty. */
void report_print(FILE *out, const Profile *profile, const Sweep *sweep,
                  const ReportOptions *options);

#endif
