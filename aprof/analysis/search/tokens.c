/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/search/tokens.h"

#include "analysis/inputs/lines.h"

#include <glib.h>

static bool is_letter(char byte)
{
    return g_ascii_isalnum(byte) || (unsigned char)byte > G_MAXINT8;
}

/* An underscore is a mark at either end of a word, as in _this_. */
static size_t word_length(const char *text)
{
    size_t length = 0;
    while (is_letter(text[length]) ||
           (length && text[length] == '_' && is_letter(text[length + 1])))
        length++;
    return length;
}

static Token token_at(const char *text, size_t at)
{
    size_t word = word_length(text + at), blanks = strspn(text + at, " ");
    if (word)
        return (Token){at, at + word,
                       strspn(text + at, "0123456789") == word ? TOKEN_NUMBER : TOKEN_WORD};
    if (text[at] == '\r' || text[at] == '\n')
        return (Token){at, line_end(text, at), TOKEN_NEWLINE};
    return blanks ? (Token){at, at + blanks, TOKEN_BLANK} : (Token){at, at + 1, text[at]};
}

Tokens tokens_of(const char *text)
{
    Tokens tokens = {0};
    for (size_t at = first_line_start(text); text[at]; at = tokens.at[tokens.count - 1].end)
        LIST_PUSH(tokens, token_at(text, at));
    return tokens;
}
