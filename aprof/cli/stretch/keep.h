/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a search leaves in its --out-dir: inputs, and a folder with the sweep of each discovery.
 * `number` counts the discoveries, or the faults, from 1. */
#ifndef APROF_CLI_STRETCH_KEEP_H
#define APROF_CLI_STRETCH_KEEP_H

#include "analysis/search/outcome.h"
#include "render/stretch/shapes.h"

/* Returns the file's path, which the caller frees. */
char *keep_input(const Shape *shape, uint64_t n, const char *out_dir, const char *kind,
                 size_t number);
void keep_inputs(Discovery *discovery, const char *out_dir, size_t number);

/* Copies its runs. Call it before they are judged, which changes them. */
void keep_profiles_later(Discovery *discovery, const char *out_dir, size_t number);

/* Writes those copies, and sets the profiles of an earlier search aside. */
void keep_profiles(const Outcome *outcome, const Invocation *invocation, const char *out_dir);

#endif
