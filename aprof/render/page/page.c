/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/page/page.h"

#include <string.h>

enum { DIGITS = 15 }; /* of a fit's coefficients, whose terms may all but cancel */

typedef struct {
    FILE *out;
    ReadAsset read;
    GHashTable *printed; /* the modules so far */
} Joiner;

/* The modules become one, each after those that it imports. So they import only whole names from
 * "./NAME.js", never in a circle, and no two declare the same name. */
static void print_module(const Joiner *joiner, const char *name)
{
    if (!g_hash_table_add(joiner->printed, g_strdup(name)))
        return;
    g_autofree char *text = joiner->read(name);
    g_auto(GStrv) parts =
        g_regex_split_simple("^import [^;]* from \"\\./([^\"]+)\";\n", text, G_REGEX_MULTILINE, 0);
    size_t count = g_strv_length(parts);
    for (size_t i = 1; i < count; i += 2)
        print_module(joiner, parts[i]);
    for (size_t i = 0; i < count; i += 2)
        fputs(parts[i], joiner->out);
}

/* In JSON a "<" can stand only in a string. With none left, no text can end the script. */
static int print_escaped(const char *bytes, size_t count, void *out)
{
    for (const char *end = bytes + count; bytes < end; bytes++) {
        if (*bytes == '<')
            fputs("\\u003c", out);
        else
            fputc(*bytes, out);
    }
    return 0;
}

/* Prints an element of the page with its content in place of the reference to it. */
static void print_element(const Joiner *joiner, const char *element, const json_t *data)
{
    g_auto(GStrv) parts = g_regex_split_simple(" (?:href|src)=\"([^\"]+)\"", element, 0, 0);
    const char *start = parts[0], *name = parts[1];
    bool is_style = g_str_has_prefix(start, "<link");
    fprintf(joiner->out, "%s>", is_style ? "<style" : start);
    if (g_str_equal(name, "data.json")) {
        json_dump_callback(data, print_escaped, joiner->out,
                           JSON_COMPACT | JSON_REAL_PRECISION(DIGITS));
    } else if (strstr(start, "type=\"module\"")) {
        print_module(joiner, name);
    } else {
        g_autofree char *text = joiner->read(name);
        fputs(text, joiner->out);
    }
    fputs(is_style ? "</style>" : "</script>", joiner->out);
}

void page_print(FILE *out, const json_t *data, ReadAsset read_asset)
{
    g_autoptr(GHashTable) printed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Joiner joiner = {out, read_asset, printed};
    g_autofree char *html = read_asset("index.html");
    g_auto(GStrv) parts = g_regex_split_simple(
        "(<link rel=\"stylesheet\" href=[^>]*>|<script[^>]* src=[^>]*></script>)", html, 0, 0);
    for (size_t i = 0; parts[i]; i++) {
        if (i % 2)
            print_element(&joiner, parts[i], data);
        else
            fputs(parts[i], out);
    }
}
