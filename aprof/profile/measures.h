/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The further measures of a run, such as the bytes that it allocated. Each is a profile of its own
 * inside the run's, whose costs count that measure; so all that reads a profile can read one. It
 * holds only the routines, calls and lines that had some of it. docs/measures.md defines each. */
#ifndef APROF_PROFILE_MEASURES_H
#define APROF_PROFILE_MEASURES_H

#include "profile/profile.h"

enum { FIRST_MEASURE = COST_ALLOCATED };

/* NULL unless every run that is pooled in the profile has it. */
static inline Profile *profile_measure(const Profile *profile, CostUnit unit)
{
    Profile *measure = profile->measures[unit];
    return measure && measure->runs == profile->runs ? measure : NULL;
}

/* It is charged to the line that calls an allocator or a library. */
static inline bool measure_is_of_usage(CostUnit unit)
{
    return unit >= COST_ALLOCATED && unit <= COST_PEAK;
}

/* A pool has that of its greatest run, and not the sum. */
static inline bool measure_is_a_maximum(CostUnit unit)
{
    return unit >= COST_PEAK;
}

#endif
