/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads and writes of memory. Those of the running thread count for its top activation. This is the
 * plain way, a cell at a time; fast.h gives the same results sooner. */
#ifndef APROF_ENGINE_ACCESS_H
#define APROF_ENGINE_ACCESS_H

#include "engine/shadow.h"

/* A modification is a read, then a write of the same bytes. */
typedef enum { ACCESS_READ = 1, ACCESS_WRITE = 2, ACCESS_MODIFY = 3 } AccessKind;

/* Any access of one byte or more, at any resolution. */
void access_any(uint64_t address, uint64_t bytes, AccessKind kind);

/* The kernel filled these bytes, so under DRMS they are new input to every thread. */
void access_kernel_write(uint64_t address, uint64_t bytes);

/* These bytes were mapped or unmapped, so under DRMS all earlier accesses to them are forgotten.
 * The time it takes follows the pages that were touched, however large the mapping. */
void access_remap(uint64_t address, uint64_t bytes);

#endif
