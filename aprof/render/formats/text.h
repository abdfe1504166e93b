/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Escaping users' text, and formatting numbers. Names and paths may hold any bytes. Once escaped
 * they are valid UTF-8, and no terminal, Markdown viewer or spreadsheet takes them for a command.
 * The caller frees every result. */
#ifndef APROF_RENDER_FORMATS_TEXT_H
#define APROF_RENDER_FORMATS_TEXT_H

#include "profile/profile.h"

#include <glib.h>

/* The text of a source file and when it last changed, or NULL. The caller frees it. */
typedef char *(*ReadSource)(const char *path, uint64_t *modified);

char *text_for_terminal(const char *text); /* one line: control characters become \x1b */
char *text_for_markdown(const char *text); /* one line, safe in a table's cell too */
char *text_for_csv(const char *text);      /* one field, which no spreadsheet takes for a formula */
char *text_for_shell(const char *text);    /* one word, on one line that is safe in a terminal */

/* These shorten or format, and do not escape. */
char *text_place(const Place *place);         /* loader.c:41, or NULL for NULL */
char *text_count(double count);               /* 12,800, or 1.2e+21 */
char *text_number(double number, int digits); /* at least so many that matter: 130, or 0.000012 */
char *text_power_of(double base);             /* 1.5^n, or 1.000021^n */
char *text_share(double share);               /* 97%, 3.4% or <0.1% */
char *text_bytes(double bytes);               /* 100 kB */

char *text_seconds(double seconds); /* 12 ms, 1.5 s or 3.2 hours */

/* "workload 1,000", or with the names of the run's parameters: "n = 1,000 and m = 20". */
char *text_workload(const Run *run, const double *values);

const char *text_cost_unit(const Run *run); /* such as "instructions"; not a copy */

#endif
