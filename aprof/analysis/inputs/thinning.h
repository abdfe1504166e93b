/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Makes smaller files from a file's records. docs/inputs.md gives the rules. */
#ifndef APROF_ANALYSIS_INPUTS_THINNING_H
#define APROF_ANALYSIS_INPUTS_THINNING_H

#include "analysis/inputs/records.h"

enum { FEWEST_RECORDS = 8 }; /* halved three times, for the four runs of a sweep */

typedef enum {
    KEEP_SPREAD, /* from all over a group, which keeps its mix */
    KEEP_FIRST,  /* from its start, for records that need earlier ones */
} Keeping;

/* Marks the groups to thin, and returns the records in the largest; 0 if no group is large. */
uint32_t thinning_choose(Records *records);

/* The file with one in `part` of the records of each marked group. The caller frees it. */
GBytes *thinning_cut(const Records *records, unsigned part, Keeping keeping);

#endif
