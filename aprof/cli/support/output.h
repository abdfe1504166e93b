/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Writing a result. A file appears whole or not at all: it is written under a temporary name and
 * renamed, so it may safely replace an input. Any failure ends the command through fail(). */
#ifndef APROF_CLI_SUPPORT_OUTPUT_H
#define APROF_CLI_SUPPORT_OUTPUT_H

#include "profile/profile.h"

#include <glib.h>
#include <stdio.h>

typedef struct {
    FILE *stream; /* write here, and leave the errors to output_close() */
    const char *path;
    char *target, *temporary; /* NULL for stdout, a device or a pipe, which are written directly */
} Output;

bool output_is_a_stream(const char *path); /* stdout, a device or a pipe */

/* Fails now if `path` could not be written later. Call it before long work. */
void output_check(const char *path);
/* The same for a profile, which replaces nothing but another profile or an empty file. */
void output_check_profile(const char *path);
bool output_may_be_profile(const char *path);
bool output_set_aside(const char *profile); /* renames it to end in .old, if it can */
/* As output_check(), and fails if writing it would replace one of the input profiles. `baseline`
 * may be NULL. */
void output_check_apart(const char *path, char *const *profiles, char *baseline);

Output output_open(const char *path); /* NULL and "-" are stdout */
void output_close(Output *output);

/* Writes a normalized profile to `path`. */
void output_profile(const Profile *profile, const char *path);

void output_bytes(GBytes *bytes, const char *path);
void output_make_folder(const char *path); /* with its parents */

/* A new private folder, which is removed at the end. The caller frees the name. */
char *output_scratch_folder(void);
void output_scratch_in(const char *folder); /* from now on, in place of TMPDIR */

#endif
