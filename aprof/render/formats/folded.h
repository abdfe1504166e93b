/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Folded stacks, for flame graph tools and speedscope: a line for each path of calls, with its
 * routines from the root down, joined by semicolons, and then its self cost. */
#ifndef APROF_RENDER_FORMATS_FOLDED_H
#define APROF_RENDER_FORMATS_FOLDED_H

#include "profile/profile.h"

#include <stdio.h>

void folded_print(FILE *out, const Profile *profile);

#endif
