/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Leaves out of a slow shape what its growth does not need, so that what stays says why. */
#ifndef APROF_CLI_STRETCH_SHORTEN_H
#define APROF_CLI_STRETCH_SHORTEN_H

#include "cli/stretch/runner.h"

/* The ladder is suspect before and after. */
void shorten(Runner *runner, Ladder *ladder);

#endif
