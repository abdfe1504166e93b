/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The live blocks of the program's heap, and its anonymous mappings, each with its holder. What
 * was allocated while nothing was collected is unknown here, and freeing it changes nothing. */
#ifndef APROF_TOOL_MEASURES_HEAP_H
#define APROF_TOOL_MEASURES_HEAP_H

#include "tool/measures/holders.h"

/* A block that is still known at this address was freed unseen. */
void heap_add_block(uint64_t address, uint64_t bytes, uint32_t holder);
uint64_t heap_remove_block(uint64_t address); /* returns its bytes, or 0 */

void heap_add_mapping(uint64_t address, uint64_t bytes, uint32_t holder);
bool heap_remove_mapped(uint64_t address, uint64_t bytes); /* returns whether any were known */

void heap_release_all(void); /* as if all were freed */
void heap_forget(void);      /* and the peak too; see holders_clear() */

#endif
