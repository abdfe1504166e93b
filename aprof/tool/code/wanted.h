/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which routines and regions the names in --per and --toggle-collect stand for. A name is a glob
 * over a routine's full name, its plain name or the last parts of that; or it is its symbol. */
#ifndef APROF_TOOL_CODE_WANTED_H
#define APROF_TOOL_CODE_WANTED_H

#include "profile/profile.h"

/* A bit for each of options.wanted that matches. Call it for a routine that has been called. */
uint64_t wanted_marks(const void *routine);

bool wanted_was_met(size_t number);

/* A sentence that says that this name matched nothing, and what was perhaps meant. The caller frees
 * it. `*score` tells how good that guess is, to choose among those of several processes. */
char *wanted_explain(size_t number, unsigned *score);

#endif
