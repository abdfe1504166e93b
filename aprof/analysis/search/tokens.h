/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Cuts a text of any language into words, runs of blanks, ends of lines and single marks. */
#ifndef APROF_ANALYSIS_SEARCH_TOKENS_H
#define APROF_ANALYSIS_SEARCH_TOKENS_H

#include "base/list.h"

/* Any other kind of token is a mark, and its kind is its byte. */
enum { TOKEN_WORD = 'a', TOKEN_NUMBER = '0', TOKEN_BLANK = ' ', TOKEN_NEWLINE = '\n' };

typedef struct {
    size_t start, end; /* in bytes */
    char kind;
} Token;

typedef LIST(Token) Tokens;

/* They cover the text, but for a byte order mark. The caller frees the list. */
Tokens tokens_of(const char *text);

static inline bool token_is_name(const Token *token)
{
    return token->kind == TOKEN_WORD || token->kind == TOKEN_NUMBER;
}

#endif
