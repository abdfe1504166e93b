/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The part of parse.h that reads CSV. libcsv gives no offsets, so it is fed one line at a time. */
#include "analysis/inputs/lines.h"
#include "analysis/inputs/parse.h"

#include <csv.h>

typedef struct {
    size_t rows, fields, header_fields;
    bool is_uneven;
} Tally;

static void on_field(G_GNUC_UNUSED void *text, G_GNUC_UNUSED size_t bytes, void *tally)
{
    ((Tally *)tally)->fields++;
}

static void on_row(G_GNUC_UNUSED int terminator, void *data)
{
    Tally *tally = data;
    if (!tally->rows++)
        tally->header_fields = tally->fields;
    tally->is_uneven |= tally->fields != tally->header_fields;
    tally->fields = 0;
}

/* Past blank lines, comments and the line in which Excel names the separator. */
static size_t header_start(const char *text)
{
    size_t at = first_line_start(text);
    while (text[at] && (strchr("#\r\n", text[at]) || !g_ascii_strncasecmp(text + at, "sep=", 4)))
        at = line_end(text, at);
    return at;
}

/* The commonest outside quotes. */
static unsigned char separator_of(const char *header)
{
    size_t counts[UCHAR_MAX + 1] = {0};
    bool is_quoted = false;
    for (const char *at = header; *at && (is_quoted || !strchr("\r\n", *at)); at++) {
        is_quoted ^= *at == '"';
        counts[(unsigned char)*at] += !is_quoted;
    }
    unsigned char best = ',';
    for (const unsigned char *other = (const unsigned char *)";\t|"; *other; other++)
        best = counts[*other] > counts[best] ? *other : best;
    return best;
}

static Problem parse_rows(Records *records, Tally *tally)
{
    const char *text = records->text;
    size_t start = header_start(text);
    uint32_t group = records_add_group(records, 0, "");
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, separator_of(text + start));
    csv_set_blk_size(&parser, records->bytes + 2); /* it would grow a field by small steps */
    for (size_t at = start, end; at < records->bytes; at = end) {
        size_t rows = tally->rows;
        end = line_end(text, at);
        csv_parse(&parser, text + at, end - at, on_field, on_row, tally);
        if (end == records->bytes)
            csv_parse(&parser, "\n", 1, on_field, on_row, tally);
        if (tally->rows == rows)
            continue;
        if (rows)
            records_end(records, records_begin(records, group, start), end);
        start = end;
    }
    size_t rows = tally->rows;
    csv_fini(&parser, on_field, on_row, tally);
    csv_free(&parser);
    if (tally->rows == rows)
        return (Problem){0};
    return (Problem){g_strdup("this row of CSV opens a quote that is never closed"),
                     line_number(text, start + strspn(text + start, "\r\n"))};
}

Problem parse_csv(Records *records)
{
    return parse_rows(records, &(Tally){0});
}

Problem parse_even_csv(Records *records)
{
    Tally tally = {0};
    Problem problem = parse_rows(records, &tally);
    if (!problem.cause && (tally.is_uneven || tally.header_fields < 2))
        problem.cause = g_strdup("its rows are not those of a table");
    return problem;
}
