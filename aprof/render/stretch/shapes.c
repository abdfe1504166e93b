/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/stretch/shapes.h"

#include "analysis/inputs/lines.h"
#include "render/formats/text.h"

char *shape_text(const Shape *shape)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < shape->count; i++) {
        const char *own = shape->repeats[i].text;
        char quote = strchr(own, '"') && !strchr(own, '\'') ? '\'' : '"';
        g_autofree char *written = repeat_text_written(own, quote == '"');
        g_string_append_printf(text, "%s%c%s%c × n", i ? ", then " : "", quote, written, quote);
    }
    return g_string_free(text, FALSE);
}

char *shape_in_words(const Shape *shape)
{
    const Sample *sample = shape->sample;
    g_autofree char *text = shape_text(shape);
    if (shape->repeats[0].offset == sample->bytes)
        return g_strconcat(text, ", at the end", NULL);
    size_t first = line_number(sample->text, shape->repeats[0].offset);
    size_t last =
        line_number(sample->text, MIN(shape->repeats[shape->count - 1].offset, sample->bytes - 1));
    return first == last ? g_strdup_printf("%s, in line %zu", text, first)
                         : g_strdup_printf("%s, in lines %zu to %zu", text, first, last);
}

static void append_word(GString *command, const char *option, const char *word)
{
    g_autofree char *quoted = text_for_shell(word);
    g_string_append_printf(command, " %s%s", option, quoted);
}

char *shape_command(const Shape *shape, const char *const *options, const Invocation *invocation)
{
    GString *command = g_string_new("aprof sweep");
    for (; *options; options++)
        append_word(command, "", *options);
    append_word(command, "--sample=", shape->sample->path);
    for (size_t i = 0; i < shape->count; i++) {
        g_autofree char *written = repeat_text_written(shape->repeats[i].text, false);
        g_autofree char *repeat = g_strdup_printf("%zu:%s", shape->repeats[i].offset, written);
        append_word(command, "--repeat=", repeat);
    }
    if (invocation->lang)
        append_word(command, "", invocation->lang);
    if (invocation->input)
        append_word(command, "--stdin=", invocation->input);
    append_word(command, "", "--");
    for (char **word = invocation->program; *word; word++)
        append_word(command, "", *word);
    return g_string_free(command, FALSE);
}
