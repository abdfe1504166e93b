/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The search's runs under the tool. They may exit with any status, since a refusal can be slow too.
 */
#ifndef APROF_CLI_STRETCH_PROFILING_H
#define APROF_CLI_STRETCH_PROFILING_H

#include "analysis/search/outcome.h"
#include "cli/stretch/runner.h"

/* Fills the discovery's version, which may lack some runs, and its statuses. Returns false if
 * the search ended first. */
bool profile_sweep(Runner *runner, Discovery *discovery);

enum { BRIEF_RUNS = 2 };

/* The largest runs of each one's sweep, all at once: marks those that the hot spots explain. */
void profile_briefly(Runner *runner, const Ladder *const *ladders, size_t count, HotSpots *spots,
                     bool *are_explained);

#endif
