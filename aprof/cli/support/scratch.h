/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Temporary files and folders, which are removed however the command ends: also by a signal, unless
 * that is SIGKILL. */
#ifndef APROF_CLI_SUPPORT_SCRATCH_H
#define APROF_CLI_SUPPORT_SCRATCH_H

#include <stdbool.h>

/* These replace the XXXXXX that `name` ends with. On failure they set errno. */
int scratch_make_file(char *name); /* returns a descriptor for writing, or -1 */
bool scratch_make_folder(char *name);

void scratch_keep(const char *path); /* it is no longer scratch */
void scratch_keep_all(void);         /* for a forked child: they are its parent's */
void scratch_remove(const char *path);
void scratch_remove_all(void);

/* Removes the scratch files and dies of the signal, without a core file. */
_Noreturn void die_of_signal(int number);

#endif
