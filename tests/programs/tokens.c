/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A parser's loop, which runs several scans. Usage: tokens NAMES LETTERS [WAY], where WAY is
 * "items" for a loop that takes many tokens at a time, or "twice" for one with two costly calls. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define APART __attribute__((noipa))
#ifndef INLINED
#define INLINED static inline __attribute__((always_inline))
#endif

enum { MOST = 20000, TOKENS_IN_AN_ITEM = 16 };

typedef struct {
    size_t length;
    char text[8];
} Name;

static Name names[MOST];
static volatile char text[MOST];
static volatile long count, letters, sink;

INLINED int are_equal(const Name *a, const Name *b)
{
    if (a->length != b->length)
        return 0;
    return !memcmp(a->text, b->text, a->length);
}

/* Only names of one length are compared, so the cost rises unevenly. */
INLINED void add_name(void)
{
    long known = count;
    Name *name = &names[known];
    name->length = (size_t)snprintf(name->text, sizeof name->text, "a%d", (short)known);
    for (long i = 0; i < known; i++)
        if (are_equal(&names[i], name)) /* the names */
            sink++;
    count = known + 1;
}

INLINED void add_letter(void)
{
    for (long i = 0; i < letters; i++)
        sink += text[i]; /* the letters */
    text[letters++] = 'x';
}

APART static void dispatch(char token)
{
    if (token == 'n')
        add_name();
    else if (token == 'l')
        add_letter();
}

APART static void next_item(const char *tokens)
{
    for (int i = 0; i < TOKENS_IN_AN_ITEM; i++)
        dispatch(tokens[i]);
}

APART static void count_letters(void)
{
    for (long i = 0; i < letters; i++)
        sink += text[i] == 'x';
}

int main(int argc, char **argv)
{
    long name_count = strtol(argv[1], NULL, 10), letter_count = strtol(argv[2], NULL, 10);
    const char *way = argc > 3 ? argv[3] : "";
    if (!strcmp(way, "items")) {
        for (long i = 0; i < letter_count; i++)
            next_item("l...............");
    } else if (!strcmp(way, "twice")) {
        for (long i = 0; i < letter_count; i++) {
            dispatch('l');
            count_letters(); /* the second call */
        }
    } else {
        for (long i = 0; i < name_count + letter_count; i++)
            dispatch(i < name_count ? 'n' : 'l');
    }
    return 0;
}
