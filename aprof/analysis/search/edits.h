/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Changing and comparing shapes, by the tokens of their repeats. */
#ifndef APROF_ANALYSIS_SEARCH_EDITS_H
#define APROF_ANALYSIS_SEARCH_EDITS_H

#include "analysis/inputs/shape.h"
#include "base/list.h"

typedef LIST(Shape) Shapes;

GStrv shape_names(const Shape *shape); /* its words and numbers, in order; the caller frees them */

/* Gives a counter to that word or number wherever it stands, or to all if `name` is NULL. Returns
 * false if a repeat would get too long. */
bool shape_number(Shape *shape, const char *name);

/* The shape without one of its repeats, or without some tokens of one; the larger cuts first. The
 * caller frees the list. */
Shapes shape_cuts(const Shape *shape);

/* From 0 to 1: how many of the marks of `known`, and of its pairs of tokens, are in `shape` too.
 * Shapes that are slow for one cause mostly share them. */
double shape_likeness(const Shape *shape, const Shape *known);

#endif
