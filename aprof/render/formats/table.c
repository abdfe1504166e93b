/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/formats/table.h"

#include "analysis/names/names.h"

#include <math.h>
#include <string.h>

const char *const format_names[] = {"text", "json", "csv", "markdown", NULL};

enum { JSON_DIGITS = 12 }; /* more than any fit deserves, and few enough to print 0.97 as that */

json_t *json_text(const char *text)
{
    if (!text)
        return json_null();
    g_autofree char *mended = g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
    return json_string_nocheck(mended ? mended : text);
}

json_t *json_text_take(char *text)
{
    g_autofree char *taken = text;
    return json_text(taken);
}

json_t *json_count(uint64_t count)
{
    return count <= INT64_MAX ? json_integer((json_int_t)count) : json_real((double)count);
}

json_t *json_figure(double figure)
{
    return isfinite(figure) ? json_real(figure) : json_null();
}

json_t *json_rounded(double figure)
{
    return fabs(figure) < (double)INT64_MAX ? json_integer(llround(figure)) : json_figure(figure);
}

json_t *json_share(uint64_t part, uint64_t whole)
{
    return json_real(whole ? (double)part / (double)whole : 0);
}

char *json_count_text(const json_t *row, const char *key)
{
    return text_count(json_number_value(json_object_get(row, key)));
}

void json_print(FILE *out, const json_t *value)
{
    json_dumpf(value, out, JSON_INDENT(1) | JSON_REAL_PRECISION(JSON_DIGITS));
    fputc('\n', out);
}

static void print_json_rows(FILE *out, const RowStream *rows, const char *indent)
{
    for (size_t i = 0; i < rows->count; i++) {
        g_autoptr(json_t) row = rows->row_at(rows->source, i);
        g_autofree char *line = json_dumps(row, JSON_EMBED | JSON_REAL_PRECISION(JSON_DIGITS));
        fprintf(out, "%s%s{%s", i ? "," : "", indent, line);
        for (const RowStream *member = rows->members; member && member->key; member++) {
            fprintf(out, ", \"%s\": [", member->key);
            print_json_rows(out, member, "\n   ");
            fputc(']', out);
        }
        fputc('}', out);
    }
}

void json_print_stream(FILE *out, const json_t *head, const char *key, const RowStream *rows)
{
    g_autofree char *members =
        json_dumps(head, JSON_INDENT(1) | JSON_EMBED | JSON_REAL_PRECISION(JSON_DIGITS));
    fprintf(out, "{%s,\n \"%s\": [", g_strchomp(members), key);
    print_json_rows(out, rows, "\n  ");
    fputs("\n ]\n}\n", out);
}

void line_print(FILE *out, Format format, const char *pattern, ...)
{
    if (!format_is_for_people(format))
        return;
    va_list arguments;
    va_start(arguments, pattern);
    g_autofree char *line = g_strdup_vprintf(pattern, arguments);
    va_end(arguments);
    g_autofree char *shown =
        format == AS_TEXT ? text_for_terminal(line) : text_for_markdown(g_strchug(line));
    fprintf(out, "%s\n%s", shown, format == AS_MARKDOWN && *shown ? "\n" : "");
}

void paragraph_print(FILE *out, Format format, char *const *lines)
{
    for (char *const *line = lines; *line; line++) {
        g_autofree char *shown = (format == AS_TEXT ? text_for_terminal : text_for_markdown)(*line);
        if (format == AS_TEXT)
            fprintf(out, line == lines ? "%s\n" : "  %s\n", shown);
        else
            fprintf(out, line == lines ? "**%s**\n\n" : "- %s\n", shown);
    }
}

static char *number_cell(const json_t *value, Show show, Format format)
{
    double number = json_number_value(value);
    if (format == AS_CSV)
        return json_is_integer(value)
                   ? g_strdup_printf("%" JSON_INTEGER_FORMAT, json_integer_value(value))
                   : g_strdup_printf("%.*g", JSON_DIGITS, number);
    if (show == SHOW_SHARE)
        return text_share(number);
    if (show == SHOW_NUMBER && fabs(number) < 1000)
        return g_strdup_printf("%.2f", number);
    g_autofree char *count = text_count(number);
    return g_strconcat(show == SHOW_CHANGE && number > 0.5 ? "+" : "", count, NULL);
}

static char *cell(const json_t *value, Show show, Format format)
{
    if (json_is_number(value))
        return number_cell(value, show, format);
    g_autoptr(GString) text = g_string_new(json_string_value(value));
    if (json_is_boolean(value))
        g_string_assign(text, json_is_true(value) ? "yes" : "no");
    for (size_t i = 0; i < json_array_size(value); i++)
        g_string_append_printf(text, "%s%s", i ? " or " : "",
                               json_string_value(json_array_get(value, i)));
    if (format != AS_TEXT)
        return format == AS_CSV ? text_for_csv(text->str) : text_for_markdown(text->str);
    g_autofree char *brief = show == SHOW_NAME ? name_short(text->str) : NULL;
    return text_for_terminal(brief ? brief : text->str);
}

/* The cells of one row, or of the heading if `row` is NULL. */
static GStrv cells_of(const json_t *row, const GPtrArray *columns, Format format)
{
    GPtrArray *cells = g_ptr_array_new();
    for (size_t i = 0; i < columns->len; i++) {
        const Column *column = columns->pdata[i];
        g_autoptr(json_t) heading =
            row ? NULL : json_text(format == AS_CSV ? column->key : column->title);
        g_ptr_array_add(cells, row ? cell(json_object_get(row, column->key), column->show, format)
                                   : cell(heading, SHOW_TEXT, format));
    }
    g_ptr_array_add(cells, NULL);
    return (GStrv)g_ptr_array_free(cells, FALSE);
}

static bool is_numeric(const Column *column)
{
    return column->show >= SHOW_COUNT;
}

static int width_of(const char *text)
{
    int width = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        width += g_unichar_iszerowidth(c) ? 0 : 1 + g_unichar_iswide(c);
    }
    return width;
}

/* Line 0 is the heading. */
static GStrv cells_of_line(const RowStream *rows, size_t line, const GPtrArray *columns)
{
    g_autoptr(json_t) row = line ? rows->row_at(rows->source, line - 1) : NULL;
    return cells_of(row, columns, AS_TEXT);
}

/* Each row is made twice: once to measure it, and once to print it. */
static void print_aligned(FILE *out, const GPtrArray *columns, const RowStream *rows)
{
    int *widths = g_new0(int, columns->len);
    for (size_t row = 0; row <= rows->count; row++) {
        g_auto(GStrv) cells = cells_of_line(rows, row, columns);
        for (size_t i = 0; i < columns->len; i++)
            widths[i] = MAX(widths[i], width_of(cells[i]));
    }
    for (size_t row = 0; row <= rows->count; row++) {
        g_auto(GStrv) cells = cells_of_line(rows, row, columns);
        g_autoptr(GString) line = g_string_new(NULL);
        for (size_t i = 0; i < columns->len; i++) {
            int gap = widths[i] - width_of(cells[i]);
            int before = is_numeric(columns->pdata[i]) ? gap : 0;
            g_string_append_printf(line, "%*s%s%*s", before, "", cells[i], gap - before + 2, "");
        }
        fprintf(out, "%s\n", g_strchomp(line->str));
    }
    g_free(widths);
}

static void print_delimited(FILE *out, Format format, const GPtrArray *columns, const json_t *row)
{
    g_auto(GStrv) cells = cells_of(row, columns, format);
    g_autofree char *line = g_strjoinv(format == AS_CSV ? "," : " | ", cells);
    fprintf(out, format == AS_CSV ? "%s\n" : "| %s |\n", line);
}

static GPtrArray *columns_shown(const Column *columns, Format format)
{
    GPtrArray *shown = g_ptr_array_new();
    for (const Column *column = columns; column->key; column++)
        if (column->title || format == AS_CSV)
            g_ptr_array_add(shown, (void *)column);
    return shown;
}

void table_print_stream(FILE *out, Format format, const Column *columns, const RowStream *rows)
{
    g_autoptr(GPtrArray) shown = columns_shown(columns, format);
    if (format == AS_TEXT) {
        print_aligned(out, shown, rows);
        return;
    }
    print_delimited(out, format, shown, NULL);
    for (size_t i = 0; format == AS_MARKDOWN && i < shown->len; i++)
        fprintf(out, "|%s%s", is_numeric(shown->pdata[i]) ? "--:" : "---",
                i + 1 == shown->len ? "|\n" : "");
    for (size_t i = 0; i < rows->count; i++) {
        g_autoptr(json_t) row = rows->row_at(rows->source, i);
        print_delimited(out, format, shown, row);
    }
    if (format == AS_MARKDOWN)
        fputc('\n', out);
}

static json_t *array_row(const void *rows, size_t index)
{
    return json_incref(json_array_get(rows, index));
}

RowStream rows_of_array(const json_t *rows)
{
    return (RowStream){.row_at = array_row, .source = rows, .count = json_array_size(rows)};
}

void table_print(FILE *out, Format format, const Column *columns, const json_t *rows)
{
    if (format == AS_JSON) {
        g_autoptr(json_t) whole = json_pack("{sO}", "rows", rows);
        json_print(out, whole);
        return;
    }
    RowStream stream = rows_of_array(rows);
    table_print_stream(out, format, columns, &stream);
}
