/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/search/outline.h"

#include <string.h>

enum { FARTHEST = 400 }; /* tokens to look ahead: no repeat is so long */

static const char OPENERS[] = "([{<", CLOSERS[] = ")]}>";

size_t outline_offset(const Outline *outline, size_t token)
{
    return token < outline->tokens.count ? outline->tokens.at[token].start : outline->sample->bytes;
}

/* Beyond either end of the sample, a line ends. */
static char kind_at(const Outline *outline, size_t token)
{
    return (char)(token < outline->tokens.count ? outline->tokens.at[token].kind : TOKEN_NEWLINE);
}

static size_t horizon(const Outline *outline, size_t token)
{
    return MIN(token + FARTHEST, outline->tokens.count);
}

static bool are_equal(const Outline *outline, size_t a, size_t b)
{
    size_t start = outline_offset(outline, a), bytes = outline_offset(outline, a + 1) - start;
    size_t other = outline_offset(outline, b);
    return bytes == outline_offset(outline, b + 1) - other &&
           memcmp(outline->sample->text + start, outline->sample->text + other, bytes) == 0;
}

/* Each of these finds the pair that opens at a token. If there is none, its end is 0. */

static Pair brackets_at(const Outline *outline, size_t first)
{
    const char *opener = strchr(OPENERS, kind_at(outline, first));
    for (size_t at = first, depth = 0; opener && at < horizon(outline, first); at++) {
        depth += kind_at(outline, at) == *opener;
        if (kind_at(outline, at) == CLOSERS[opener - OPENERS] && !--depth)
            return (Pair){{first, at + 1}, {first + 1, at}};
    }
    return (Pair){0};
}

static Pair element_at(const Outline *outline, size_t first)
{
    if (kind_at(outline, first) != '<' || kind_at(outline, first + 1) != TOKEN_WORD)
        return (Pair){0};
    size_t inside = brackets_at(outline, first).whole.end;
    for (size_t at = inside, depth = 1; inside && at < horizon(outline, first); at++) {
        bool closes = kind_at(outline, at + 1) == '/';
        if (kind_at(outline, at) != '<' || !are_equal(outline, first + 1, at + 1 + closes))
            continue;
        if (closes && depth == 1)
            return (Pair){{first, brackets_at(outline, at).whole.end}, {inside, at}};
        depth = closes ? depth - 1 : depth + 1;
    }
    return (Pair){0};
}

static size_t end_of_run(const Outline *outline, size_t first)
{
    size_t end = first;
    while (end < horizon(outline, first) && kind_at(outline, end) == kind_at(outline, first))
        end++;
    return end;
}

/* As in "this" or **this**, within a line. */
static Pair quotes_at(const Outline *outline, size_t first)
{
    char mark = kind_at(outline, first);
    size_t inside = strchr("\"'`*_~$%", mark) ? end_of_run(outline, first) : 0;
    for (size_t at = inside; inside && at < horizon(outline, first); at = end_of_run(outline, at)) {
        if (kind_at(outline, at) == TOKEN_NEWLINE)
            break;
        if (kind_at(outline, at) == mark && end_of_run(outline, at) - at == inside - first)
            return (Pair){{first, at + inside - first}, {inside, at}};
    }
    return (Pair){0};
}

static size_t next_line(const Outline *outline, size_t at)
{
    while (kind_at(outline, at) != TOKEN_NEWLINE)
        at++;
    return MIN(at + 1, outline->tokens.count);
}

static size_t indent_at(const Outline *outline, size_t token)
{
    return strspn(outline->sample->text + outline_offset(outline, token), " \t");
}

/* A line, those that are indented under it, and the one that ends them, as `end` does. */
static Pair block_at(const Outline *outline, size_t first)
{
    if (kind_at(outline, first - 1) != TOKEN_NEWLINE)
        return (Pair){0};
    size_t inside = next_line(outline, first), end = inside;
    while (end < horizon(outline, first) && indent_at(outline, end) > indent_at(outline, first))
        end = next_line(outline, end);
    return end > inside ? (Pair){{first, next_line(outline, end)}, {inside, end}} : (Pair){0};
}

/* As in f(x) or \emph{x}. */
static Pair call_at(const Outline *outline, size_t first)
{
    size_t name = first + (strchr("\\$@#!&", kind_at(outline, first)) != NULL);
    size_t bracket = name + (kind_at(outline, name) == TOKEN_WORD);
    Pair pair = bracket > first && kind_at(outline, bracket) != '<' ? brackets_at(outline, bracket)
                                                                    : (Pair){0};
    pair.whole.first = first;
    return pair;
}

/* As in a[1][2] or [text](address). */
static Pair chain_at(const Outline *outline, size_t first)
{
    Pair pair = kind_at(outline, first) != '<' ? brackets_at(outline, first) : (Pair){0};
    pair.whole.end = pair.whole.end ? brackets_at(outline, pair.whole.end).whole.end : 0;
    return pair;
}

/* Returns, for each token, where a walk along a list goes on after it: past any pair that it opens.
 */
static size_t *find_pairs(Outline *outline)
{
    size_t *next = g_new(size_t, outline->tokens.count);
    for (size_t at = 0, quoted_to = 0; at < outline->tokens.count; at++) {
        Pair quotes = at >= quoted_to ? quotes_at(outline, at) : (Pair){0};
        quoted_to = MAX(quoted_to, quotes.whole.end);
        Pair element = element_at(outline, at), brackets = brackets_at(outline, at);
        next[at] = MAX(MAX(at + 1, quotes.whole.end), MAX(element.whole.end, brackets.whole.end));
        Pair pairs[] = {quotes,
                        element,
                        brackets,
                        call_at(outline, at),
                        chain_at(outline, at),
                        block_at(outline, at)};
        for (size_t i = 0; i < COUNT_OF(pairs); i++)
            if (pairs[i].whole.end)
                LIST_PUSH(outline->pairs, pairs[i]);
    }
    return next;
}

/* A list may have a single item, with no separator in sight; commas and blanks are the usual ones.
 */
static void find_items(Outline *outline, const size_t *next, char separator)
{
    for (size_t first = 0; first < outline->tokens.count; first++) {
        char before = kind_at(outline, first - 1);
        bool is_bracketed = strchr(OPENERS, before);
        if (before != separator && before != TOKEN_NEWLINE && !is_bracketed)
            continue;
        size_t end = first;
        while (end < horizon(outline, first) && kind_at(outline, end) != separator &&
               kind_at(outline, end) != TOKEN_NEWLINE && !strchr(CLOSERS, kind_at(outline, end)))
            end = next[end];
        bool is_last = end >= outline->tokens.count || kind_at(outline, end) != separator;
        if (!is_last ||
            (end > first && (before == separator || (is_bracketed && strchr(", ", separator)))))
            LIST_PUSH(outline->items, (Item){{first, end + !is_last}, separator, is_last});
    }
}

static void find_paragraphs(Outline *outline)
{
    for (size_t first = 0, at = 0; at < outline->tokens.count; at++) {
        bool is_last = at + 1 == outline->tokens.count;
        if (!is_last &&
            (kind_at(outline, at) != TOKEN_NEWLINE || kind_at(outline, at - 1) != TOKEN_NEWLINE))
            continue;
        LIST_PUSH(outline->items, (Item){{first, at + 1}, TOKEN_NEWLINE, is_last});
        first = at + 1;
    }
}

Outline outline_of(const Sample *sample)
{
    Outline outline = {sample, .tokens = tokens_of(sample->text)};
    g_autofree size_t *next = find_pairs(&outline);
    for (const char *separator = ",;|\t \n"; *separator; separator++)
        find_items(&outline, next, *separator);
    find_paragraphs(&outline);
    return outline;
}

void outline_free(Outline *outline)
{
    LIST_FREE(outline->tokens);
    LIST_FREE(outline->pairs);
    LIST_FREE(outline->items);
}
