/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The records of a file, as ranges of its bytes: lines, rows, elements of arrays, members of
 * objects and sibling elements. A parser lists them, and thinning.h cuts some out, so whatever
 * stays is byte for byte as it was.
 *
 * A record begins where the one before it ended, with the comma or the blank lines between them.
 * So any but the first of a group can be cut out, and the rest is still well formed. */
#ifndef APROF_ANALYSIS_INPUTS_RECORDS_H
#define APROF_ANALYSIS_INPUTS_RECORDS_H

#include "base/list.h"

#include <glib.h>

enum { LARGEST_FILE = 1 << 30 }; /* bytes; offsets have 32 bits */

typedef struct {
    uint32_t start, end, group;
} Record;

/* Records of one kind that stand side by side. */
typedef struct {
    const char *step; /* from its parent, in a path: ".items", "[]", "/row" or "" */
    uint32_t parent;  /* the group of the record that holds it, which is earlier in the list */
    uint32_t count, bytes, longest;
    bool is_thinned;
} Group;

typedef struct {
    const char *text; /* not ours */
    size_t bytes;
    const char *format;   /* "text", "CSV", "JSON" or "XML" */
    const char *noun;     /* for its records: "rows" */
    LIST(Record) records; /* in order of their starts */
    LIST(Group) groups;   /* the first stands for the file, and has no records */
    GStringChunk *steps;
} Records;

Records records_new(const char *text, size_t bytes, const char *format, const char *noun);
void records_free(Records *records);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Records, records_free)

/* These two return the index of the new one. */
uint32_t records_add_group(Records *records, uint32_t parent, const char *step);
uint32_t records_begin(Records *records, uint32_t group, size_t start);
void records_end(Records *records, uint32_t record, size_t end);

char *records_path(const Records *records, uint32_t group); /* the caller frees it */

#endif
