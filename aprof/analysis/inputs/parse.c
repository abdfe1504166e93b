/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/inputs/parse.h"

#include "analysis/inputs/lines.h"

typedef struct {
    const char *name, *noun;
    const char *endings[6];
    Problem (*if_named)(Records *), (*if_guessed)(Records *);
} FileFormat;

static const FileFormat formats[] = {
    {"XML", "elements", {".xml", ".svg", ".xhtml"}, parse_xml, parse_xml},
    {"JSON", "values", {".json", ".jsonl", ".ndjson", ".geojson"}, parse_json, parse_json},
    {"CSV", "rows", {".csv", ".tsv"}, parse_csv, parse_even_csv},
    {"text", "lines", {NULL}, parse_lines, parse_lines},
};

static const FileFormat *format_named(const char *name)
{
    const char *dot = strrchr(name, '.');
    g_autofree char *ending = g_ascii_strdown(dot ? dot : "", -1);
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (g_strv_contains(formats[i].endings, ending))
            return &formats[i];
    return NULL;
}

Problem parse_lines(Records *records)
{
    uint32_t group = records_add_group(records, 0, "");
    for (size_t start = 0, at = first_line_start(records->text);; start = at) {
        at += strspn(records->text + at, " \t\r\n");
        if (at == records->bytes)
            return (Problem){0};
        at = line_end(records->text, at);
        records_end(records, records_begin(records, group, start), at);
    }
}

Problem parse_records(Records *records, const char *name, const char *text, size_t bytes)
{
    const FileFormat *named = format_named(name);
    for (const FileFormat *format = named ? named : formats;; format++) {
        *records = records_new(text, bytes, format->name, format->noun);
        if (strlen(text) < bytes && format->if_named != parse_xml) /* which may be in UTF-16 */
            return (Problem){g_strdup("it is binary (or UTF-16), and only text can be thinned"), 0};
        Problem problem = (named ? format->if_named : format->if_guessed)(records);
        if (named || !problem.cause)
            return problem;
        g_free(problem.cause);
        records_free(records);
    }
}
