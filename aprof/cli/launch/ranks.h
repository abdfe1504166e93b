/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Runs under the user's launcher, such as mpirun. It is given a script, in which each rank starts
 * aprof run; so no word is lost where it passes through a shell, as with ssh. The folder must be
 * one that all the machines share. The caller frees every result. */
#ifndef APROF_CLI_LAUNCH_RANKS_H
#define APROF_CLI_LAUNCH_RANKS_H

#include "cli/launch/recipe.h"

/* Each returns the words that start the ranks. */
GStrv ranks_profiled(char *const *launcher, char *const *options, char *const *program,
                     const char *folder);
GStrv ranks_native(char *const *launcher, char *const *program, const char *folder);

/* The ranks' profiles pooled, with the slowest as a measure; or NULL if there are none. */
Profile *ranks_gather(const char *folder, char *const *program);

#endif
