/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What system calls add to the measures: themselves, the bytes that they move, and the memory that
 * they map outside an allocator. */
#ifndef APROF_TOOL_EVENTS_KERNEL_USE_H
#define APROF_TOOL_EVENTS_KERNEL_USE_H

#include "tool/arch/arch.h"

void kernel_use_before(ThreadId id, Syscall syscall, const UWord *arguments);
void kernel_use_after(ThreadId id, Syscall syscall, const UWord *arguments,
                      uint64_t result); /* a success */

/* The bytes that a successful call of a kind that sends or receives has moved. */
uint64_t kernel_bytes_moved(SyscallKind kind, uint64_t argument, uint64_t result);

#endif
