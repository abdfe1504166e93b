/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The syntax of a profile: lines, and the fields on them. Private to the reader.
 *
 * The first failure sticks: after it, fields read as 0 or "" and there are no more lines. So a
 * record's reader takes all its fields and checks `cause` once. */
#ifndef APROF_PROFILE_SCAN_H
#define APROF_PROFILE_SCAN_H

#include "profile/format.h"

#define NO_ID UINT64_MAX /* written as -1 */

typedef struct {
    ReadBytes read;
    void *source;
    bool escapes;      /* whether texts use \xNN, as from version 7 */
    uint64_t line;     /* the number of the current line */
    const char *cause; /* the first failure, or NULL */

    char *at; /* the unread rest of the current line */
    char *buffer;
    size_t next, filled, capacity; /* the bytes from `next` to `filled` are later lines */
    bool drained;
} Scanner;

/* Moves to the next line. False at the end of the file, or after a failure. */
bool scan_line(Scanner *in);
void scan_free(Scanner *in);

/* Fails unless the condition holds. Returns whether all is still well. */
bool scan_expect(Scanner *in, bool condition, const char *cause);

/* The line's one-letter tag in lower case; 0 for a blank line, and '?' for a longer tag. */
char scan_tag(Scanner *in);
bool scan_more(Scanner *in); /* whether the line has another field */
bool scan_end(Scanner *in);  /* fails if it has; returns whether all is still well */

Wide scan_wide(Scanner *in);
uint64_t scan_number(Scanner *in);
uint64_t scan_id(Scanner *in);
uint64_t scan_optional_id(Scanner *in);
unsigned scan_choice(Scanner *in, const char *const *words, const char *cause);

/* These texts last until the next line. */
const char *scan_quoted(Scanner *in);
const char *scan_rest(Scanner *in);

#endif
