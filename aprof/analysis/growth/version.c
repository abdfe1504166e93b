/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/growth/version.h"

#include "profile/pool.h"

Version version_new(const char *path)
{
    return (Version){.path = path, .profile = profile_new(), .sweep = g_new0(Sweep, 1)};
}

bool version_finish(Version *version)
{
    Sweep *sweep = version->sweep;
    if (sweep->runs.count == 1 && !version->profile->runs) { /* a large profile is not copied */
        profile_free(version->profile);
        version->profile = sweep->runs.at[--sweep->runs.count].profile;
    }
    LIST_EACH (run, sweep->runs) {
        profile_normalize(run->profile);
        if (!profile_pool(version->profile, run->profile))
            return false;
    }
    if (sweep->runs.count == 1)
        profile_free(sweep->runs.at[--sweep->runs.count].profile);
    profile_normalize(version->profile);
    version->weight = (double)version->profile->run.workload;
    return true;
}

void version_free(Version *version)
{
    profile_free(version->profile);
    sweep_free(version->sweep);
}

void versions_free(Versions *versions)
{
    LIST_EACH (version, *versions)
        version_free(version);
    LIST_FREE(*versions);
}
