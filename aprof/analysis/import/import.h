/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads another profiler's text into a profile without input sizes. docs/import.md says what is
 * taken from each format. The caller does the I/O, through callbacks. */
#ifndef APROF_ANALYSIS_IMPORT_IMPORT_H
#define APROF_ANALYSIS_IMPORT_IMPORT_H

#include "analysis/import/stacks.h"

typedef enum { IMPORT_ANY, IMPORT_PERF, IMPORT_FOLDED, IMPORT_CALLGRIND } ImportFormat;
extern const char *const import_format_names[]; /* ended by NULL */

/* Where perf says that a sample or a call was. */
typedef struct {
    const char *object, *symbol;
    uint64_t address, offset; /* the address is true only within its page */
    bool is_a_call;           /* then it is that of the return */
} CodePoint;

typedef struct {
    /* The next line without its end, which lasts until the next call; or NULL. It may be changed.
     */
    char *(*next_line)(void *user);
    /* The frames that the object's debug information gives, the innermost first; or NULL. */
    const StackFrames *(*look_up)(void *user, const CodePoint *point);
    void *user;
    const char *event; /* the one that is wanted; NULL for the first */

    /* The rest is the importer's. */
    Profile *profile;
    Run run;
    char *line;        /* the current one; NULL at the end */
    const char *cause; /* of a failure at that line */
    GPtrArray *events; /* the names of all that were met */
} Import;

/* A normalized profile, or NULL with the `cause`. The caller frees `events` in either case. */
Profile *import_profile(Import *import, ImportFormat format);

/* For the readers of the formats. Each starts at the current line. */
void import_perf(Import *import);
void import_folded(Import *import);
void import_callgrind(Import *import);
bool perf_has_header(const char *line);

bool import_next(Import *import);       /* false at the end, or after a failure */
bool import_is_blank(const char *line); /* or a comment; a frame may start with # too */
bool import_wants(Import *import, const char *event); /* and notes it */

/* Reads a decimal number, or one in hexadecimal after 0x, and moves past it and any blanks. */
bool import_number(char **at, uint64_t *number);

#endif
