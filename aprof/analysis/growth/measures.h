/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The further measures as users meet them: their names, and a version seen in one of them. */
#ifndef APROF_ANALYSIS_GROWTH_MEASURES_H
#define APROF_ANALYSIS_GROWTH_MEASURES_H

#include "analysis/growth/version.h"
#include "profile/measures.h"

/* Stands for a profile's own cost unit, and in a search for all its measures. */
enum { ANY_MEASURE = COST_UNITS };

/* Reads the NAME of --measure. "instructions" stands for blocks too. */
bool measure_parse(const char *text, CostUnit *unit);
char *measure_choices(void); /* as a list for a message; the caller frees it */

const char *measure_name(const Run *run); /* not a copy */

/* The profile itself, one of its measures, or NULL if it lacks that one. */
const Profile *profile_in_measure(const Profile *profile, CostUnit unit);

static inline bool run_counts_code(const Run *run)
{
    return run->cost_unit <= COST_BLOCKS || run->cost_unit == COST_SLOWEST_RANK;
}

/* Whether findings can come from one run, with no sweep. */
static inline bool run_shows_growth_alone(const Run *run)
{
    return run_counts_code(run) && !run->is_imported;
}

static inline bool run_has_sizes(const Run *run)
{
    return run->metric != METRIC_NONE;
}

/* Whether its lines say how many cells they read. That takes no shadow memory. */
static inline bool run_has_reads(const Run *run)
{
    return run->cost_unit <= COST_BLOCKS && !run->is_imported;
}

/* Whether it was made with --input-sizes=no. */
static inline bool run_left_out_sizes(const Run *run)
{
    return !run_has_sizes(run) && !run->is_imported && run->cost_unit != COST_PEAK;
}

/* To follow "there are no input sizes". */
static inline const char *run_way_to_sizes(const Run *run)
{
    return run_left_out_sizes(run) ? " (for sizes, profile without --input-sizes=no)" : "";
}

/* A stored measure has only the calls that used some of it. This gives its routines and edges
 * their other calls, and its run the whole's description. Such a profile is not to be stored. */
void measures_complete(Profile *profile);

/* Makes a finished version one of this measure alone, in which the other routines cost 0. All its
 * runs must have the measure. */
void version_select_measure(Version *version, CostUnit unit);

/* How much of a routine's own bytes in the last run, or with NULL of all, is in buffers that
 * double. Those rise in steps: their requests multiply far more slowly than their bytes do. */
double stepped_bytes(const Sweep *sweep, const Routine *routine);

/* Whether the edge's calls multiply so, from the same edge in a smaller run; that may be NULL. */
bool edge_rises_in_steps(const Edge *edge, const Edge *before);

/* Whether a profile has the numbers of its calls. */
bool profile_has_calls(const Profile *profile);

/* The same runs in a measure, or none if any lacks it. Free it with sweep_view_free(). */
Sweep sweep_in_measure(const Sweep *sweep, CostUnit unit);

#endif
