/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The table of a diff: which rows it shows, and what stands in them. */
#ifndef APROF_RENDER_TEXT_DIFF_ROWS_H
#define APROF_RENDER_TEXT_DIFF_ROWS_H

#include "analysis/compare/diff.h"
#include "render/formats/table.h"

typedef struct {
    Format format;
    size_t top;       /* the most rows; 0 for all */
    double min_share; /* rows below it in every version are held back */
} DiffView;

typedef struct {
    GPtrArray *rows;     /* of `const DiffRow *`, worst first */
    size_t held_back;    /* rows that differ, but are below the least share */
    size_t within_error; /* rows that differ by no more than sampling would make them */
    size_t cut;          /* rows that did not fit under `top` */
} Shown;

/* For people, leaves out the rows that did not change. The caller frees `rows`. */
Shown diff_rows_shown(const Diff *diff, const DiffView *view);

const char *diff_row_status(const DiffRow *row); /* "new", "vanished", or NULL */
json_t *diff_row_json(const Diff *diff, const DiffRow *row);

/* In any format but JSON. */
void diff_rows_print(FILE *out, Format format, const Diff *diff, const GPtrArray *rows);

#endif
