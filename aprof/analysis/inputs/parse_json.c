/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The part of parse.h that reads JSON, also with comments or with a value on each line. Jansson
 * gives no offsets, and what it writes back has other numbers and layout; YAJL gives them. */
#include "analysis/inputs/lines.h"
#include "analysis/inputs/parse.h"

#include <yajl/yajl_parse.h>

/* An array or object that has not ended yet, or the file. */
typedef struct {
    uint32_t group, record;
    size_t filled; /* to the end of its latest value */
} Container;

typedef struct {
    Records *records;
    yajl_handle parser;
    size_t origin; /* of the parser's offsets */
    LIST(Container) open;
    GString *step; /* to the next value */
} Reader;

static size_t position(const Reader *reader)
{
    return MIN(reader->origin + yajl_get_bytes_consumed(reader->parser), reader->records->bytes);
}

static Container *innermost(const Reader *reader)
{
    return &reader->open.at[reader->open.count - 1];
}

static uint32_t begin_value(const Reader *reader)
{
    return records_begin(reader->records, innermost(reader)->group, innermost(reader)->filled);
}

static int end_value(Reader *reader, uint32_t record)
{
    records_end(reader->records, record, innermost(reader)->filled = position(reader));
    g_string_assign(reader->step, reader->open.count > 1 ? "[]" : "");
    return true;
}

static int on_scalar(void *reader)
{
    return end_value(reader, begin_value(reader));
}

static int on_boolean(void *reader, G_GNUC_UNUSED int value)
{
    return on_scalar(reader);
}

static int on_number(void *reader, G_GNUC_UNUSED const char *text, G_GNUC_UNUSED size_t bytes)
{
    return on_scalar(reader);
}

static int on_string(void *reader, G_GNUC_UNUSED const unsigned char *text,
                     G_GNUC_UNUSED size_t bytes)
{
    return on_scalar(reader);
}

static int on_key(void *reader, const unsigned char *text, size_t bytes)
{
    g_string_append_len(g_string_assign(((Reader *)reader)->step, "."), (const char *)text,
                        (gssize)bytes);
    return true;
}

static int on_open(void *data)
{
    Reader *reader = data;
    Container container = {
        records_add_group(reader->records, innermost(reader)->group, reader->step->str),
        begin_value(reader), position(reader)};
    LIST_PUSH(reader->open, container);
    g_string_assign(reader->step, "[]");
    return true;
}

static int on_close(void *data)
{
    Reader *reader = data;
    return end_value(reader, reader->open.at[--reader->open.count].record);
}

static Problem problem_of(const Reader *reader)
{
    unsigned char *message = yajl_get_error(reader->parser, false, NULL, 0);
    Problem problem = {g_strchomp(g_strconcat("it is not JSON: ", message, NULL)),
                       line_number(reader->records->text, MAX(position(reader), 1) - 1)};
    yajl_free_error(reader->parser, message);
    return problem;
}

Problem parse_json(Records *records)
{
    static const yajl_callbacks callbacks = {.yajl_null = on_scalar,
                                             .yajl_boolean = on_boolean,
                                             .yajl_number = on_number,
                                             .yajl_string = on_string,
                                             .yajl_map_key = on_key,
                                             .yajl_start_map = on_open,
                                             .yajl_end_map = on_close,
                                             .yajl_start_array = on_open,
                                             .yajl_end_array = on_close};
    g_autoptr(GString) step = g_string_new(NULL);
    Reader reader = {records, .origin = first_line_start(records->text), .step = step};
    LIST_PUSH(reader.open, (Container){.group = records_add_group(records, 0, "")});
    reader.parser = yajl_alloc(&callbacks, NULL, &reader);
    yajl_config(reader.parser, yajl_allow_comments, true);
    yajl_config(reader.parser, yajl_allow_multiple_values, true);
    yajl_config(reader.parser, yajl_dont_validate_strings, true);
    yajl_status status =
        yajl_parse(reader.parser, (const unsigned char *)records->text + reader.origin,
                   records->bytes - reader.origin);
    if (status == yajl_status_ok) {
        reader.origin = records->bytes;
        status = yajl_complete_parse(reader.parser);
    }
    Problem problem = status == yajl_status_ok ? (Problem){0} : problem_of(&reader);
    yajl_free(reader.parser);
    LIST_FREE(reader.open);
    return problem;
}
