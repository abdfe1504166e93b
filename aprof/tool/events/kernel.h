/* What the kernel does to the program's memory: buffers that it reads and fills, and mappings. */
#ifndef APROF_TOOL_EVENTS_KERNEL_H
#define APROF_TOOL_EVENTS_KERNEL_H

#include "engine/engine.h"
#include "tool/core/core.h"

void kernel_start(void);

void kernel_before_call(ThreadId id, UInt number, UWord *arguments, UInt count);
void kernel_after_call(ThreadId id, UInt number, UWord *arguments, UInt count, SysRes result);

Writer kernel_mapped_by(uint64_t address);

#endif
