/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Blocks of one size that come and go often. Memory is reused, and returned only by pool_free(). */
#ifndef APROF_BASE_POOL_H
#define APROF_BASE_POOL_H

#include "base/list.h"

enum { POOL_SLACK = 64 }; /* this many bytes past the end of any block are safe to touch */

typedef struct {
    size_t block_bytes; /* a multiple of 8 */
    LIST(char *) chunks;
    size_t left;    /* bytes at the end of the newest chunk that were never handed out */
    void *returned; /* each returned block starts with a pointer to the next */
} Pool;

void *pool_take(Pool *pool); /* zeroed */
void pool_return(Pool *pool, void *block);
void pool_free(Pool *pool);

#endif
