/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tables in every format. A table is a JSON array of objects, and the other formats are views of
 * it through a list of columns, so they cannot disagree. Users' text stays text in all of them. */
#ifndef APROF_RENDER_FORMATS_TABLE_H
#define APROF_RENDER_FORMATS_TABLE_H

#include "render/formats/text.h"

#include <jansson.h>
#include <stdio.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

typedef enum {
    AS_TEXT,
    AS_JSON,
    AS_CSV,
    AS_MARKDOWN,
    AS_OWN, /* one that a single command prints in its own way, and no table has */
} Format;

extern const char *const format_names[]; /* as in --format; by Format, ended by NULL */

static inline bool format_is_for_people(Format format)
{
    return format == AS_TEXT || format == AS_MARKDOWN;
}

/* Whether it holds the rows of one table and nothing else, as CSV does. */
static inline bool format_is_rows_only(Format format)
{
    return format != AS_JSON && !format_is_for_people(format);
}

/* How a value shows to people. CSV has it in full, and null or a missing key is an empty cell. */
typedef enum {
    SHOW_TEXT,   /* a string; an array of strings is joined with " or " */
    SHOW_NAME,   /* a string that AS_TEXT may shorten */
    SHOW_COUNT,  /* 12,800 */
    SHOW_CHANGE, /* +12,800 */
    SHOW_NUMBER, /* 1.25 */
    SHOW_SHARE,  /* 0.97 as 97% */
} Show;

/* A list of columns ends with {0}. */
typedef struct {
    const char *key;   /* in each row, and the heading in CSV */
    const char *title; /* the heading for people; NULL keeps the column to CSV */
    Show show;
} Column;

/* AS_JSON prints {"rows": rows}; to print more than that, use json_print(). */
void table_print(FILE *out, Format format, const Column *columns, const json_t *rows);

/* For tables too long to hold: `row_at` makes each row in turn, which is then freed. */
typedef json_t *(*RowMaker)(const void *source, size_t index);
typedef struct RowStream {
    RowMaker row_at;
    const void *source;
    size_t count;
    /* In JSON, further members of each row, which are tables themselves; or NULL. The list ends
     * with one that has no key. */
    const struct RowStream *members;
    const char *key;
} RowStream;

RowStream rows_of_array(const json_t *rows); /* which must outlive the stream */

/* The rows become the last member, `key`, of the object `head`, which must have others. */
void json_print_stream(FILE *out, const json_t *head, const char *key, const RowStream *rows);
void table_print_stream(FILE *out, Format format, const Column *columns,
                        const RowStream *rows); /* any format but JSON */

/* One escaped line for people, which in Markdown is a paragraph. Other formats print nothing. */
void line_print(FILE *out, Format format, const char *pattern, ...) G_GNUC_PRINTF(3, 4);

/* A headline and the lines under it, escaped, for people only. */
void paragraph_print(FILE *out, Format format, char *const *lines);

void json_print(FILE *out, const json_t *value);

char *json_count_text(const json_t *row, const char *key); /* as text_count() */

/* New values, for json_pack()'s "o". */
json_t *json_text(const char *text); /* any bytes; null for NULL */
json_t *json_text_take(char *text);  /* the same, and frees it */
json_t *json_count(uint64_t count);  /* a real beyond 2^63 */
json_t *json_figure(double figure);  /* null unless finite */
json_t *json_rounded(double figure); /* the same, as a whole number where one can hold it */
json_t *json_share(uint64_t part, uint64_t whole);

#endif
