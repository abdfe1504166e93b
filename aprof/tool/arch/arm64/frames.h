/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Calls and returns on arm64, where a call leaves its return address in x30 and touches neither
 * memory nor the stack pointer. arch.h includes this file, and says what each function is for. */
#ifndef APROF_TOOL_ARCH_ARM64_FRAMES_H
#define APROF_TOOL_ARCH_ARM64_FRAMES_H

#include "engine/access.h"
#include "tool/core/core.h"

#include "libvex_guest_arm64.h"

enum { ARCH_ELF_MACHINE = 183 /* EM_AARCH64 */ };
#define ARCH_NAME "arm64"

ALWAYS_INLINE uint64_t arch_sp_before_call(uint64_t entry_sp)
{
    return entry_sp;
}

ALWAYS_INLINE uint64_t arch_sp_at_entry(uint64_t sp_after_return)
{
    return sp_after_return;
}

/* It is aligned at all times. */
ALWAYS_INLINE bool arch_fits_entry(uint64_t sp)
{
    (void)sp;
    return true;
}

ALWAYS_INLINE bool arch_accesses_return_address(IRJumpKind transfer, AccessKind kind)
{
    (void)transfer, (void)kind;
    return false;
}

/* A routine that reads it from the stack has written it there itself. */
ALWAYS_INLINE void arch_mark_return_address(uint64_t entry_sp)
{
    (void)entry_sp;
}

/* Go keeps it at the bottom of the frame. */
ALWAYS_INLINE uint64_t arch_return_slot(uint64_t entry_sp, uint64_t callee_sp)
{
    (void)entry_sp;
    return callee_sp;
}

ALWAYS_INLINE Int arch_link_offset(void)
{
    return offsetof(VexGuestARM64State, guest_X30);
}

ALWAYS_INLINE Int arch_frame_pointer_offset(void)
{
    return offsetof(VexGuestARM64State, guest_X29);
}

ALWAYS_INLINE Int arch_argument_offset(unsigned number)
{
    return (Int)(offsetof(VexGuestARM64State, guest_X0) + number * sizeof(ULong));
}

ALWAYS_INLINE Int arch_request_offset(void)
{
    return offsetof(VexGuestARM64State, guest_X4);
}

ALWAYS_INLINE Int arch_answer_offset(void)
{
    return offsetof(VexGuestARM64State, guest_X3);
}

ALWAYS_INLINE Int arch_result_offset(void)
{
    return offsetof(VexGuestARM64State, guest_X0);
}

#endif
