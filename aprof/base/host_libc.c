/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The host of the freestanding code in an ordinary program: the command and the native tests. */
#include "base/host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *or_stop(void *block)
{
    if (!block) {
        (void)fputs("aprof: out of memory\n", stderr);
        exit(2);
    }
    return block;
}

void *host_alloc(size_t bytes)
{
    return or_stop(calloc(1, bytes ? bytes : 1));
}

void *host_resize(void *block, size_t bytes)
{
    return or_stop(realloc(block, bytes ? bytes : 1));
}

void host_free(void *block)
{
    free(block);
}

void *host_map(size_t bytes)
{
    return host_alloc(bytes);
}

void host_unmap(void *pages, size_t bytes)
{
    (void)bytes;
    free(pages);
}

void host_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    if (count > 1)
        qsort(items, count, size, compare);
}

size_t host_text_length(const char *text)
{
    return strlen(text);
}

int host_text_compare(const char *a, const char *b)
{
    return strcmp(a, b);
}

void host_fail(const char *condition, const char *file, int line)
{
    (void)fprintf(stderr, "aprof: internal error at %s:%d: %s\n", file, line, condition);
    abort();
}
