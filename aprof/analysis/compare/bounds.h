/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The rules of aprof check: bounds that users declare on routines' growth, and the findings that
 * they accept. docs/gates.md describes the file. A bound that cannot be judged fails. */
#ifndef APROF_ANALYSIS_COMPARE_BOUNDS_H
#define APROF_ANALYSIS_COMPARE_BOUNDS_H

#include "analysis/findings/findings.h"

typedef struct {
    size_t line;
    bool accepts;  /* it accepts a known finding of up to `class`; if false, it bounds routines */
    char *pattern; /* as in analysis/names/patterns.h; an accept may have "LOOP with SCAN" */
    GrowthClass class;
    CostUnit measure; /* ANY_MEASURE if the file names none */
} Rule;

typedef LIST(Rule) Rules;

/* Adds the rules of a file's text. Returns NULL, or what is wrong with the line `*line`. */
const char *rules_parse(Rules *rules, const char *text, size_t length, size_t *line);
void rules_free(Rules *rules);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rules, rules_free)

/* What to write after `accept` for this finding and few others. The caller frees it. */
char *pattern_to_accept(const Finding *finding);

/* The outcomes before OUTCOME_FINDING pass, and the rest fail. */
typedef enum {
    OUTCOME_WITHIN,
    OUTCOME_ACCEPTED,
    OUTCOME_UNUSED, /* an `accept` that matches no finding */
    OUTCOME_SMALL,  /* a finding or a lead under the least share */
    OUTCOME_FINDING,
    OUTCOME_LEAD,
    OUTCOME_EXCEEDS,
    OUTCOME_UNDECIDED,
    OUTCOME_ABSENT,
} Outcome;

extern const char *const outcome_names[];

typedef struct {
    Outcome outcome;
    const Rule *rule;       /* NULL for a finding that none accepts */
    const Finding *finding; /* or NULL */
    const Routine *routine; /* NULL where the rule matched nothing */
    Growth growth;
    const Run *run;        /* of the measure that was judged; NULL if the profile lacks it */
    bool against_workload; /* its calls showed too little, so the sweep judged its costliest call */
} Ruling;

typedef LIST(Ruling) Rulings;

typedef struct {
    CostUnit measure;   /* of the bounds that name none */
    double least_share; /* from which a finding fails */
    bool fails_leads;
} Strictness;

/* One ruling for each finding, each bounded routine and each rule that matched nothing. */
Rulings rules_apply(const Rules *rules, const Version *version, const Findings *findings,
                    Strictness strictness);

static inline bool ruling_fails(const Ruling *ruling)
{
    return ruling->outcome >= OUTCOME_FINDING;
}

#endif
