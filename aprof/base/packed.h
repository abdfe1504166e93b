/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An array of numbers as runs of equal ones. */
#ifndef APROF_BASE_PACKED_H
#define APROF_BASE_PACKED_H

#include "base/host.h"

typedef struct {
    uint32_t value;
    uint32_t end; /* the index after its last; the last run ends with the array */
} PackedRun;

/* NULL if that would take over an eighth of the memory. Free the runs with host_free(). */
PackedRun *pack(const uint32_t *values, size_t count);
void unpack(const PackedRun *runs, uint32_t *values, size_t count);

#endif
