/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A shape in words, and as a command. The caller frees every result. */
#ifndef APROF_RENDER_STRETCH_SHAPES_H
#define APROF_RENDER_STRETCH_SHAPES_H

#include "analysis/inputs/shape.h"

/* As the user gave them. */
typedef struct {
    char **program;
    const char *input; /* of --stdin, or NULL */
    size_t memory;     /* bytes for each run */
    const char *lang;  /* the whole option, or NULL */
} Invocation;

char *shape_text(const Shape *shape);     /* "<a>" × n, then "</a>" × n */
char *shape_in_words(const Shape *shape); /* the same, and then: in line 3 */

/* The `aprof sweep` command that runs the program on it, as one line for a shell. `options` has the
 * sizes, and ends with NULL. */
char *shape_command(const Shape *shape, const char *const *options, const Invocation *invocation);

#endif
