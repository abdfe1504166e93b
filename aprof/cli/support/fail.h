/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Exit statuses, and messages on stderr. A message is one line, whatever the names in it hold. */
#ifndef APROF_CLI_SUPPORT_FAIL_H
#define APROF_CLI_SUPPORT_FAIL_H

#include <glib.h>

enum { STATUS_OK = 0, STATUS_GATE_FAILED = 1, STATUS_BAD_INPUT = 2 };

void warn(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Says what is wrong and what to do about it, removes the scratch files, and exits with status 2.
 * Nothing needs freeing first. */
_Noreturn void fail(const char *format, ...) G_GNUC_PRINTF(1, 2);

#endif
