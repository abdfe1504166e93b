/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Self cost, gathered by routine, source file, line or inlined function.
 *
 * Every instruction lands in one portion, that of its innermost place. Code without lines goes to
 * its routine's name, or by file to its object's, so the portions sum to the routines' self costs.
 */
#ifndef APROF_ANALYSIS_TABLES_BREAKDOWN_H
#define APROF_ANALYSIS_TABLES_BREAKDOWN_H

#include "analysis/names/names.h"

typedef enum { BY_ROUTINE, BY_FILE, BY_LINE, BY_INLINED } Grouping;
extern const char *const grouping_names[]; /* by Grouping, ended by NULL */

typedef struct {
    char *name;             /* a routine or function, a full path, or PATH:LINE */
    uint64_t cost, reads;   /* reads are known only for code with lines */
    const Routine *routine; /* of the routines that hold some of the cost, the one with most */
    const Place *place;     /* the costliest place in that routine, or NULL */
    size_t hosts;           /* how many routines hold some of it */
    bool inlined;           /* some of it was inlined into another function */
} Portion;

/* An array of `Portion *`, costliest first, which frees them with itself. `routines` limits it to
 * some of the profile's, and NULL takes all. Namesakes share a portion. */
GPtrArray *breakdown(const Profile *profile, const GPtrArray *routines, Grouping by);

#endif
