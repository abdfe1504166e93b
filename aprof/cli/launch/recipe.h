/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What every run of a sweep or a search does, with the placeholders {n} and {file}. */
#ifndef APROF_CLI_LAUNCH_RECIPE_H
#define APROF_CLI_LAUNCH_RECIPE_H

#include "cli/launch/jobs.h"

#include <stdint.h>

typedef struct {
    char **options, **program; /* for Valgrind */
    const char *prepare, *input;
    const char *out_dir; /* where to keep the profiles, or NULL */
} Recipe;

/* Fails on anything that is sure to spoil every run. `n` and `file` are those of one. */
void recipe_check(const Recipe *recipe, uint64_t n, const char *file);

/* One native run, with no label and no log. `file` is NULL if the runs have none. */
Job recipe_job(const Recipe *recipe, uint64_t n, const char *file);

#endif
