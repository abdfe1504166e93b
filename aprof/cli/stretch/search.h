/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The search of aprof stretch: it shares the budget between screening new shapes and following up
 * the slow ones, and shows its progress on stderr. */
#ifndef APROF_CLI_STRETCH_SEARCH_H
#define APROF_CLI_STRETCH_SEARCH_H

#include "analysis/search/outcome.h"
#include "cli/stretch/runner.h"

/* The runner must have started, and must outlive the result. `out_dir` may be NULL. */
Outcome search_run(Runner *runner, uint64_t seed, const char *out_dir);

#endif
