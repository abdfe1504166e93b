/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A slab allocator, for blocks of one size that come and go often. Memory is reused, and returned
 * only by slab_free(). */
#ifndef APROF_BASE_SLAB_H
#define APROF_BASE_SLAB_H

#include "base/list.h"

enum { SLAB_SLACK = 64 }; /* this many bytes past the end of any block are safe to touch */

typedef struct {
    size_t block_bytes; /* a multiple of 8 */
    LIST(char *) chunks;
    size_t left;    /* bytes at the end of the newest chunk that were never handed out */
    void *returned; /* each returned block starts with a pointer to the next */
} Slab;

void *slab_take(Slab *slab); /* zeroed */
void slab_return(Slab *slab, void *block);
void slab_free(Slab *slab);

#endif
