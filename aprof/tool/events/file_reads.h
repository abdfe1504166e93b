/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tells the engine which bytes of which file the kernel has delivered, so that a file that is read
 * again for each item does not pass for fresh input. This changes no input size. */
#ifndef APROF_TOOL_EVENTS_FILE_READS_H
#define APROF_TOOL_EVENTS_FILE_READS_H

#include "tool/core/core.h"

/* After a read of this many bytes, which ended at the file's position. */
void file_was_read(int fd, uint64_t bytes);
void file_was_read_at(int fd, uint64_t offset, uint64_t bytes);
void file_was_mapped(uint64_t address, uint64_t bytes);

#endif
