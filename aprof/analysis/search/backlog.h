/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The slow shapes that wait to be profiled. There are often too many, so it says which is the most
 * likely to show a new cause. All zeros is an empty backlog. */
#ifndef APROF_ANALYSIS_SEARCH_BACKLOG_H
#define APROF_ANALYSIS_SEARCH_BACKLOG_H

#include "analysis/search/edits.h"
#include "analysis/search/ladder.h"

typedef struct {
    Ladder ladder;
    double merit;    /* by itself */
    double likeness; /* to the most similar shape that has been profiled */
    bool is_retimed;
    size_t sifted; /* how many sweeps there had been when their hot spots did not explain it */
} Candidate;

typedef struct {
    LIST(Candidate) waiting;
    Shapes profiled;
} Backlog;

void backlog_add(Backlog *backlog, const Ladder *ladder);
Candidate backlog_take(Backlog *backlog); /* it must not be empty */
void backlog_free(Backlog *backlog);

/* Notes that a shape has been profiled. Returns false if that very shape was noted before. */
bool backlog_note(Backlog *backlog, const Shape *shape);

#endif
