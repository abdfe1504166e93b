/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The runs of sweep --param. */
#ifndef APROF_CLI_LAUNCH_PARAMETERS_H
#define APROF_CLI_LAUNCH_PARAMETERS_H

#include "cli/launch/trials.h"

/* Reads each NAME=A,B,..., and --sizes as n if it is given. One with a single value joins the
 * recipe's constants. Returns no trials if none has more. */
Trials trials_of_parameters(char *const *texts, const char *sizes, Recipe *recipe);

#endif
