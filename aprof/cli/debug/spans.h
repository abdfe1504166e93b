/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Ranges of addresses that may nest, and the search for the innermost that holds an address. */
#ifndef APROF_CLI_DEBUG_SPANS_H
#define APROF_CLI_DEBUG_SPANS_H

#include "base/list.h"

#include <elfutils/libdw.h>

typedef struct {
    uint64_t start, end;
    size_t number; /* the user's, from 1; of two equal ranges, the greater is the inner */
    size_t outer;  /* the position, from 1, of the one around it; or 0 */
} Span;

typedef LIST(Span) Spans;

/* Adds the entry's ranges, and returns whether it has any. One at address 0 is code that the linker
 * has dropped. */
bool spans_add(Spans *spans, Dwarf_Die *entry, size_t number);

void spans_finish(Spans *spans); /* call it before the first search */

size_t spans_find(const Spans *spans, uint64_t address); /* its number, or 0 */

#endif
