/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "profile/parts.h"

#include "profile/format.h"

static bool add_to_digest(void *sink, const char *bytes, size_t count)
{
    uint64_t *digest = sink;
    for (size_t i = 0; i < count; i++)
        *digest = (*digest ^ (unsigned char)bytes[i]) * 0x100000001b3U; /* FNV-1a's prime */
    return true;
}

void profile_add_part(Profile *profile, Part part)
{
    part.routine = profile_text(profile, part.routine);
    part.digest = 0;
    profile_write(part.profile, add_to_digest, &part.digest);
    LIST_PUSH(profile->parts, part);
}
