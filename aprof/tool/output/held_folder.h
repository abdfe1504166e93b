/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The profiles' folder, kept open for a program that is about to lose its way there: by chroot, by
 * a mount, or by giving up the right to pass the folders above. Forks and traced execs inherit it.
 * From then on they all go without vgdb, since Valgrind would end a child for which it could not
 * make the pipes. */
#ifndef APROF_TOOL_OUTPUT_HELD_FOLDER_H
#define APROF_TOOL_OUTPUT_HELD_FOLDER_H

#include "tool/core/core.h"

/* Names the folder, and takes it over if the program before an exec held it. */
void held_folder_start(const char *folder);

void held_folder_take(void);

/* Call it before an exec, with whether that is traced; and with false if the exec fails. */
void held_folder_pass_on(bool passed);

void held_folder_inherit(void); /* call it in a forked child */

/* A path, as the first two arguments of openat() and its like. */
typedef struct {
    long folder;
    UWord name;
} PathAt;

PathAt path_at(const char *path);

#endif
