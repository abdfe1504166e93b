/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What system calls do to input sizes. A buffer that the kernel reads counts as read by the caller,
 * and one that it fills becomes new input. Calls after which the profile could
 * not be written are passed on beforehand.
 *
 * Valgrind reports those buffers for every call. Where its report is not the truth, give the call a
 * kind in arch.h, and correct that kind in syscalls.c. */
#ifndef APROF_TOOL_EVENTS_SYSCALLS_H
#define APROF_TOOL_EVENTS_SYSCALLS_H

#include "tool/core/core.h"

void syscalls_start(void);

void syscall_before(ThreadId id, UInt number, UWord *arguments, UInt count);
void syscall_after(ThreadId id, UInt number, UWord *arguments, UInt count, SysRes result);

#endif
