/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The parts of a profile: processes and calls that are judged by themselves. A run may have
 * millions, so only those that may show a finding are kept, and of each only what matters to it. */
#ifndef APROF_PROFILE_PARTS_H
#define APROF_PROFILE_PARTS_H

#include "profile/profile.h"

enum {
    /* A part is judged if this much of it grows. The estimate of a growing part leaves out its
     * start, so this is well under the million instructions that the manual promises. Among
     * hundreds of tests, smaller oddities are many. */
    LEAST_PART_COST = 500000,
    PARTS_PER_CAUSE = 4, /* enough to show that a cause is not one test's alone */
};

/* Takes over `part.profile`, which must be normalized. Copies the routine's name. */
void profile_add_part(Profile *profile, Part part);

#endif
