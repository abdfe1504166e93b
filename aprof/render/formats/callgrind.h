/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A profile in Callgrind's format. Each routine's cost lines sum to its self cost. */
#ifndef APROF_RENDER_FORMATS_CALLGRIND_H
#define APROF_RENDER_FORMATS_CALLGRIND_H

#include "profile/profile.h"

#include <stdio.h>

void callgrind_print(FILE *out, const Profile *profile);

#endif
