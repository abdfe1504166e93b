/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The user's file, and the inputs that we make from it for the program to read. Any fault ends the
 * command through fail(). The caller frees every result. */
#ifndef APROF_CLI_LAUNCH_INPUTS_H
#define APROF_CLI_LAUNCH_INPUTS_H

#include "analysis/inputs/shape.h"
#include "cli/launch/trials.h"

/* A regular file that is not blank and has at most `limit` bytes. */
char *input_read(const char *path, size_t limit, size_t *bytes);
Sample input_read_sample(const char *path);

/* Writes `input` in a new folder within `scratch`, under the name of `original`, since programs go
 * by its ending. Returns its path. */
char *input_write(GBytes *input, const char *original, const char *scratch, size_t number);

/* Keeps it as FOLDER/STEM.NUMBER.ENDING, and returns that path. A NULL `stem` is the original's. */
char *input_keep(GBytes *input, const char *original, const char *folder, const char *stem,
                 uint64_t number);

/* The shape of --sample and each --repeat. */
Shape input_shape(const Sample *sample, char *const *repeats);

/* Gives each trial the input of its workload, and keeps those in `out_dir` unless that is NULL. */
void inputs_of_shape(Trials *trials, const Shape *shape, const char *out_dir);

/* Tells whether the program takes any notice of a file: begin before it runs, and end after. */
int input_watch(const char *file, const Recipe *recipe);
bool input_was_read(int watch);
_Noreturn void input_fail_unread(const Recipe *recipe);

/* For a message that says that the program refuses the user's own file. */
#define INPUT_IS_A_COPY                                                                            \
    "It gets a copy in a temporary folder, so tell it where any other files are that this one "    \
    "names"

#endif
