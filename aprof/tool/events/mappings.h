/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Follows mmap, munmap, mremap and brk. Memory that is mapped anew is new input, and code that is
 * unmapped leaves the map. */
#ifndef APROF_TOOL_EVENTS_MAPPINGS_H
#define APROF_TOOL_EVENTS_MAPPINGS_H

#include "engine/state.h"

void mappings_start(void);

/* Who filled the mapping at this address: the kernel if it is a file's, and else nobody. */
Writer mapping_writer(uint64_t address);

#endif
