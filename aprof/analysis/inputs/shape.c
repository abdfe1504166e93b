/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/inputs/shape.h"

#include <string.h>

enum { LETTERS = 26, NAME_LETTERS = 4 }; /* names of one length are seldom keywords */

void sample_clear(Sample *sample)
{
    g_free(sample->path);
    g_free(sample->text);
}

bool shape_add(Shape *shape, size_t offset, const char *text)
{
    if (shape->count == MOST_REPEATS || !*text || strlen(text) > LONGEST_REPEAT)
        return false;
    Repeat *place = &shape->repeats[shape->count++];
    for (; place > shape->repeats && place[-1].offset > offset; place--)
        *place = place[-1];
    place->offset = offset;
    g_strlcpy(place->text, text, sizeof place->text);
    return true;
}

/* The search makes millions of these, for which printf is too slow. */
static void append_counter(GString *input, uint64_t count, bool is_name)
{
    char digits[24], *end = digits + sizeof digits, *at = end;
    unsigned base = is_name ? LETTERS : 10;
    for (; count || (is_name && end - at < NAME_LETTERS); count /= base)
        *--at = (char)((is_name ? 'a' : '0') + count % base);
    g_string_append_len(input, at, end - at);
}

static void append_copies(GString *input, const char *text, uint64_t n)
{
    for (uint64_t copy = 0; copy < n; copy++)
        for (const char *at = text; *at; at++) {
            bool is_name = *at == *COUNTER_NAME;
            if (is_name || *at == *COUNTER_NUMBER)
                append_counter(input, copy + !is_name, is_name);
            else
                g_string_append_c(input, *at);
        }
}

GBytes *shape_input(const Shape *shape, uint64_t n)
{
    GString *input = g_string_sized_new(shape->sample->bytes + n * shape_step(shape));
    size_t done = 0;
    for (const Repeat *repeat = shape->repeats; repeat < shape->repeats + shape->count; repeat++) {
        g_string_append_len(input, shape->sample->text + done, (gssize)(repeat->offset - done));
        append_copies(input, repeat->text, n);
        done = repeat->offset;
    }
    return g_string_free_to_bytes(g_string_append(input, shape->sample->text + done));
}

size_t shape_step(const Shape *shape)
{
    size_t bytes = 0;
    for (size_t i = 0; i < shape->count; i++)
        for (const char *at = shape->repeats[i].text; *at; at++)
            bytes += strchr(COUNTERS, *at) ? NAME_LETTERS : 1;
    return bytes;
}

char *repeat_text_written(const char *text, bool in_quotes)
{
    g_autofree char *escaped = g_strescape(text, in_quotes ? COUNTERS : COUNTERS "\"");
    GString *written = g_string_new(escaped);
    g_string_replace(written, "{123}", "\\173123}", 0);
    g_string_replace(written, "{abc}", "\\173abc}", 0);
    g_string_replace(written, COUNTER_NUMBER, "{123}", 0);
    g_string_replace(written, COUNTER_NAME, "{abc}", 0);
    return g_string_free(written, FALSE);
}

char *repeat_text_read(const char *written)
{
    static const char well_formed[] = "^(?:[^\\\\]|\\\\(?:[bfnrtv\\\\\"]|(?!000)[0-3][0-7]{2}))*+$";
    if (!g_regex_match_simple(well_formed, written, G_REGEX_RAW, 0))
        return NULL;
    g_autoptr(GString) escaped = g_string_new(written);
    g_string_replace(escaped, "{123}", COUNTER_NUMBER, 0);
    g_string_replace(escaped, "{abc}", COUNTER_NAME, 0);
    return g_strcompress(escaped->str);
}
