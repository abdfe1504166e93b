/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A version is all the runs of one build that a command was given, seen both ways: pooled into one
 * profile, and by workload. Most commands take one version; a diff takes several. */
#ifndef APROF_ANALYSIS_GROWTH_VERSION_H
#define APROF_ANALYSIS_GROWTH_VERSION_H

#include "analysis/growth/sweep.h"

typedef struct {
    const char *path; /* the user's name for it */
    Profile *profile; /* all its runs, pooled */
    Sweep *sweep;     /* the same runs by workload; empty unless they have at least two */
    double weight;    /* its workload, for a weighted diff; 0 if unknown */
} Version;

/* An empty version. Put each run with a workload into `sweep` and any other into `profile`, and
 * then call version_finish(). */
Version version_new(const char *path);
Version version_of(const char *path, Profile *profile); /* the same, with this one, which it owns */

/* Pools the sweep's runs into `profile`, and normalizes everything. All runs must measure the same
 * thing. Returns false if their calls or costs add up to more than 64 bits. */
bool version_finish(Version *version);

/* Call it on a finished version. See analysis/names/twins.h. */
void version_join_twins(Version *version);

void version_free(Version *version);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Version, version_free)

typedef LIST(Version) Versions;
void versions_free(Versions *versions);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Versions, versions_free)

#endif
