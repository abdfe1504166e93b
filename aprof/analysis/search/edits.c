/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/search/edits.h"

#include "analysis/search/tokens.h"

#include <string.h>

static char *text_of(const char *text, const Token *token)
{
    return g_strndup(text + token->start, token->end - token->start);
}

GStrv shape_names(const Shape *shape)
{
    GPtrArray *names = g_ptr_array_new();
    for (const Repeat *repeat = shape->repeats; repeat < shape->repeats + shape->count; repeat++) {
        Tokens tokens = tokens_of(repeat->text);
        LIST_EACH (token, tokens)
            if (token_is_name(token))
                g_ptr_array_add(names, text_of(repeat->text, token));
        LIST_FREE(tokens);
    }
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}

/* A name gets more of what it ends with, since a language may allow nothing else. */
static char *numbered(const char *text, const char *name)
{
    GString *result = g_string_new(NULL);
    Tokens tokens = tokens_of(text);
    LIST_EACH (token, tokens) {
        g_autofree char *own = text_of(text, token);
        bool counts = token_is_name(token) && (!name || g_str_equal(own, name));
        if (!counts || token->kind != TOKEN_NUMBER)
            g_string_append(result, own);
        if (counts)
            g_string_append(result,
                            g_ascii_islower(text[token->end - 1]) ? COUNTER_NAME : COUNTER_NUMBER);
    }
    LIST_FREE(tokens);
    return g_string_free(result, FALSE);
}

bool shape_number(Shape *shape, const char *name)
{
    for (Repeat *repeat = shape->repeats; repeat < shape->repeats + shape->count; repeat++) {
        g_autofree char *text = numbered(repeat->text, name);
        if (g_strlcpy(repeat->text, text, sizeof repeat->text) > LONGEST_REPEAT)
            return false;
    }
    return true;
}

static Shape without(const Shape *shape, size_t index, size_t start, size_t end)
{
    Shape cut = {.sample = shape->sample};
    for (size_t i = 0; i < shape->count; i++) {
        g_autoptr(GString) text = g_string_new(shape->repeats[i].text);
        if (i == index)
            g_string_erase(text, (gssize)start, (gssize)(end - start));
        shape_add(&cut, shape->repeats[i].offset, text->str);
    }
    return cut;
}

Shapes shape_cuts(const Shape *shape)
{
    Shapes cuts = {0};
    for (size_t i = 0; shape->count > 1 && i < shape->count; i++)
        LIST_PUSH(cuts, without(shape, i, 0, strlen(shape->repeats[i].text)));
    for (size_t length = (LONGEST_REPEAT + 1) / 2; length;
         length = length > 4 ? length / 2 : length - 1) {
        for (size_t i = 0; i < shape->count; i++) {
            Tokens tokens = tokens_of(shape->repeats[i].text);
            for (size_t at = 0; length < tokens.count && at + length <= tokens.count;
                 at += MAX(1, length / 2))
                LIST_PUSH(cuts,
                          without(shape, i, tokens.at[at].start, tokens.at[at + length - 1].end));
            LIST_FREE(tokens);
        }
    }
    return cuts;
}

/* A set of bits, by a hash of each mark and of each two kinds of token that follow each other. */
typedef struct {
    uint64_t bits[16];
} Traits;

static void add_trait(Traits *traits, char kind, char next)
{
    unsigned hash =
        ((unsigned char)kind * 131U + (unsigned char)next) % (COUNT_OF(traits->bits) * 64);
    traits->bits[hash / 64] |= UINT64_C(1) << hash % 64;
}

static Traits traits_of(const Shape *shape)
{
    Traits traits = {0};
    for (const Repeat *repeat = shape->repeats; repeat < shape->repeats + shape->count; repeat++) {
        Tokens tokens = tokens_of(repeat->text);
        for (size_t i = 0; i < tokens.count; i++) {
            if (!token_is_name(&tokens.at[i]) && tokens.at[i].kind != TOKEN_BLANK)
                add_trait(&traits, tokens.at[i].kind, 0);
            add_trait(&traits, tokens.at[i].kind, tokens.at[(i + 1) % tokens.count].kind);
        }
        LIST_FREE(tokens);
    }
    return traits;
}

double shape_likeness(const Shape *shape, const Shape *known)
{
    Traits own = traits_of(shape), wanted = traits_of(known);
    double shared = 0, all = 0;
    for (size_t i = 0; i < COUNT_OF(own.bits); i++) {
        shared += __builtin_popcountll(own.bits[i] & wanted.bits[i]);
        all += __builtin_popcountll(wanted.bits[i]);
    }
    return shared / MAX(all, 1);
}
