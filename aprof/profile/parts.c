/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "profile/parts.h"

#include "profile/format.h"

void profile_add_part(Profile *profile, Part part)
{
    part.routine = profile_text(profile, part.routine);
    part.digest = profile_digest(part.profile);
    LIST_PUSH(profile->parts, part);
}
