/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The routines that allocate and free, known by their symbols, and what their arguments mean. */
#ifndef APROF_TOOL_MEASURES_ALLOCATORS_H
#define APROF_TOOL_MEASURES_ALLOCATORS_H

#include "profile/profile.h"

enum { ALLOCATOR_ARGUMENTS = 4 };

/* Each is the position of an argument, from 1; or 0 if it has none such. */
typedef struct {
    unsigned bytes, count; /* it asks for their product */
    unsigned freed;
    unsigned result; /* where it stores the address, if it returns 0 for success */
} Allocator;

const Allocator *allocator_of(const Routine *routine); /* NULL for any other routine */

#endif
