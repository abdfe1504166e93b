/* SPDX-License-Identifier: GPL-2.0-or-later */
/* faulty_parser FAULT [FILE]: reads a text, with one fault that only some shapes of it bring out.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_BYTES = 1 << 23 };
static char text[MOST_BYTES];
static size_t bytes;
static const char *words[MOST_BYTES / 2];
static volatile size_t sink;

__attribute__((noipa)) static int is_known(const char *word, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(words[i], word) == 0)
            return 1;
    return 0;
}

/* Quadratic in the words that differ. */
__attribute__((noipa)) static int intern(void)
{
    size_t count = 0;
    for (char *word = strtok(text, " \n"); word; word = strtok(NULL, " \n"))
        if (!is_known(word, count)) /* blame intern */
            words[count++] = word;
    return 0;
}

/* Quadratic in the depth, and a text that is not balanced is refused first. */
__attribute__((noipa)) static int scopes(void)
{
    long depth = 0;
    for (const char *at = text; *at && depth >= 0; at++)
        depth += (*at == '(') - (*at == ')');
    if (depth)
        return fputs("unbalanced\n", stderr) != EOF;
    for (const char *at = text; *at; at++) {
        depth += (*at == '(') - (*at == ')');
        for (long outer = 0; *at == '(' && outer < depth; outer++)
            sink++;
    }
    return 0;
}

__attribute__((noipa)) static void try_twice(const char *at)
{
    for (int reading = 0; reading < 2 && *at == '('; reading++)
        try_twice(at + 1);
    sink++;
}

static int backtrack(void)
{
    try_twice(text);
    return 0;
}

__attribute__((noipa)) static void descend(const char *at)
{
    volatile char frame[4096];
    frame[0] = *at;
    if (*at == '(')
        descend(at + 1);
    sink += (size_t)frame[0];
}

static int overflow(void)
{
    descend(text);
    return intern();
}

static int hang(void)
{
    while (strstr(text, "aa"))
        pause();
    return 0;
}

static int hoard(void)
{
    enum { CHUNK = 1 << 20 };
    for (size_t count = 0; strstr(text, "aa"); count++) {
        char *chunk = malloc(CHUNK);
        if (!chunk)
            return fputs("no memory\n", stderr) != EOF;
        words[count] = memset(chunk, 1, CHUNK);
    }
    return 0;
}

static int none(void)
{
    for (size_t i = 0; i < bytes; i++)
        sink += text[i] == '\n';
    return 0;
}

static int refuse(void)
{
    return fputs("I like none of it\n", stderr) != EOF;
}

/* Its lines must count up from 0. */
static int gapless(void)
{
    char *at = text;
    for (long line = 0; at[0] && at[1]; line++)
        if (strtol(at, &at, 10) != line)
            return printf("line %ld is missing\n", line) > 0;
    return 0;
}

static int complete(void)
{
    return strstr(text, "\nend\n") ? 0 : fputs("it has no end\n", stderr) != EOF;
}

int main(int count, char **arguments)
{
    static const struct {
        const char *name;
        int (*parse)(void);
    } faults[] = {{"intern", intern},     {"scopes", scopes}, {"backtrack", backtrack},
                  {"overflow", overflow}, {"hang", hang},     {"hoard", hoard},
                  {"none", none},         {"refuse", refuse}, {"gapless", gapless},
                  {"complete", complete}};
    FILE *file = count > 2 ? fopen(arguments[2], "r") : stdin;
    bytes = fread(text, 1, MOST_BYTES - 1, file);
    fclose(file);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        if (strcmp(faults[i].name, arguments[1]) == 0)
            return faults[i].parse();
    abort();
}
