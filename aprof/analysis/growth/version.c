/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/growth/version.h"

#include "analysis/names/twins.h"
#include "profile/pool.h"

Version version_of(const char *path, Profile *profile)
{
    return (Version){.path = path, .profile = profile, .sweep = g_new0(Sweep, 1)};
}

Version version_new(const char *path)
{
    return version_of(path, profile_new());
}

/* A run that was left out of one sweep may have been made again since. */
static void drop_outdated_warnings(Version *version)
{
    Profile *profile = version->profile;
    size_t kept = 0;
    LIST_EACH (warning, profile->warnings) {
        bool was_made = false;
        LIST_EACH (run, version->sweep->runs)
            was_made |= run->workload == (*warning)->workload;
        if (!was_made)
            profile->warnings.at[kept++] = *warning;
    }
    profile->warnings.count = kept;
}

bool version_finish(Version *version)
{
    Sweep *sweep = version->sweep;
    SweepRuns *runs = sweep_all(sweep);
    if (runs->count == 1 && !version->profile->runs) { /* a large profile is not copied */
        profile_free(version->profile);
        version->profile = runs->at[--runs->count].profile;
    }
    LIST_EACH (run, *runs) {
        profile_normalize(run->profile);
        if (!profile_pool(version->profile, run->profile))
            return false;
    }
    drop_outdated_warnings(version);
    if (runs->count == 1)
        profile_free(runs->at[--runs->count].profile);
    profile_normalize(version->profile);
    version->weight = (double)version->profile->run.workload;
    return true;
}

void version_join_twins(Version *version)
{
    g_autoptr(GHashTable) twins = twins_in(version->profile);
    if (!twins)
        return;
    g_autoptr(Profile) whole = version->profile;
    SWEEP_EACH (run, version->sweep) {
        g_autoptr(Profile) apart = run->profile;
        run->profile = with_twins_joined(apart, whole, twins);
    }
    version->profile = with_twins_joined(whole, whole, twins);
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
