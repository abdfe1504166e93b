/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A guess at the structure of a sample, by the habits that most languages share. It only says which
 * shapes to try first, so a wrong guess costs a run and no more. */
#ifndef APROF_ANALYSIS_SEARCH_OUTLINE_H
#define APROF_ANALYSIS_SEARCH_OUTLINE_H

#include "analysis/inputs/shape.h"
#include "analysis/search/tokens.h"

typedef struct {
    size_t first, end; /* in tokens */
} Span;

/* What lies in brackets, quotes or tags, or under a line that is less indented. */
typedef struct {
    Span whole, inside;
} Pair;

/* One of a list: an element with its comma, a cell, an attribute, a line, a paragraph. */
typedef struct {
    Span span;
    char separator;
    bool is_last; /* and so lacks the separator that its copies need */
} Item;

typedef struct {
    const Sample *sample;
    Tokens tokens;
    LIST(Pair) pairs;
    LIST(Item) items; /* those of one separator are together, in order */
} Outline;

Outline outline_of(const Sample *sample);
void outline_free(Outline *outline);

/* Of a token's first byte; the count of tokens gives the end of the sample. */
size_t outline_offset(const Outline *outline, size_t token);

#endif
