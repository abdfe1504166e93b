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

/* Removes the scratch files and dies of the signal, without a core file. */
_Noreturn void die_of_signal(int number);

/* A scratch path is a temporary file, or a folder of them, that is removed however the command
 * ends. */
void scratch_add(const char *path);
void scratch_keep(const char *path); /* it is no longer scratch */
void scratch_remove_all(void);

/* A new scratch folder, which main() removes. The caller frees the name. */
char *scratch_folder(void);

#endif
