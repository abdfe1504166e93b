/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One line at the foot of the terminal on stderr. It lies outside the region that scrolls, so the
 * program's own output goes on above it untouched. */
#ifndef APROF_CLI_LIVE_STATUS_LINE_H
#define APROF_CLI_LIVE_STATUS_LINE_H

#include <stdbool.h>

bool status_line_is_possible(void);

/* Shows the text, which must be ASCII; or hides the line while we are in the background, or a
 * full-screen program has the terminal. */
void status_line_show(const char *text);
void status_line_hide(void);

#endif
