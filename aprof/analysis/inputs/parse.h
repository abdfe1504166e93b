/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the records of a file, with a library's parser for each format. */
#ifndef APROF_ANALYSIS_INPUTS_PARSE_H
#define APROF_ANALYSIS_INPUTS_PARSE_H

#include "analysis/inputs/records.h"

/* Why a text is not of a format. `cause` is NULL if it is; else the caller frees it. */
typedef struct {
    char *cause;
    size_t line; /* 0 if it is about the whole */
} Problem;

/* The ending of `name` decides the format if it is a known one. Any other file is taken for the
 * first format that it fits. `text` has a NUL after its bytes. Free `records` in either case. */
Problem parse_records(Records *records, const char *name, const char *text, size_t bytes);

/* Each of these fills new records. */
Problem parse_lines(Records *records);
Problem parse_csv(Records *records);
Problem parse_even_csv(Records *records); /* every row must have as many fields as the header */
Problem parse_json(Records *records);
Problem parse_xml(Records *records);

#endif
