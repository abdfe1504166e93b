/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Pools one profile in memory into another, with the same result as reading its file would have. */
#ifndef APROF_PROFILE_POOL_H
#define APROF_PROFILE_POOL_H

#include "profile/profile.h"

/* `from` must be normalized and must measure the same thing; `into` is no longer normalized
 * afterwards. Returns false, having added nothing, if the calls or costs would pass 64 bits. */
bool profile_pool(Profile *into, const Profile *from);

/* The same, but a routine of `from` whose id has a stand-in is added as that one, which may belong
 * to any profile. */
bool profile_pool_as(Profile *into, const Profile *from, const Routine *const *stand_ins);

/* Pools a normalized profile into the measure of its cost unit, and takes it over. Returns false if
 * the sums would pass 64 bits. */
bool profile_add_measure(Profile *profile, Profile *measure);

Profile *profile_copy(const Profile *original); /* both are normalized */

/* A normalized copy for a Part. It has the same total cost, but no contexts, parts, measures or
 * warnings, and none of the routines that are too cheap to have a say in a finding. */
Profile *profile_excerpt(const Profile *from);

#endif
