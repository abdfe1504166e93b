/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Calls and returns on amd64, where a call pushes its return address and a return
 * pops it. arch.h includes this file, and says what each function is for. */
#ifndef APROF_TOOL_ARCH_AMD64_FRAMES_H
#define APROF_TOOL_ARCH_AMD64_FRAMES_H

#include "engine/fast.h"
#include "tool/core/core.h"

#include "libvex_guest_amd64.h"

enum { RETURN_ADDRESS_BYTES = 8, ARCH_ELF_MACHINE = 62 /* EM_X86_64 */ };
#define ARCH_NAME "amd64"

ALWAYS_INLINE uint64_t arch_sp_before_call(uint64_t entry_sp)
{
    return entry_sp + RETURN_ADDRESS_BYTES;
}

ALWAYS_INLINE uint64_t arch_sp_at_entry(uint64_t sp_after_return)
{
    return sp_after_return - RETURN_ADDRESS_BYTES;
}

ALWAYS_INLINE bool arch_fits_entry(uint64_t sp)
{
    enum { CALL_ALIGNMENT = 16 };
    return arch_sp_before_call(sp) % CALL_ALIGNMENT == 0;
}

/* An indirect call may also read its target from memory, and that read is input. */
ALWAYS_INLINE bool arch_accesses_return_address(IRJumpKind transfer, AccessKind kind)
{
    return transfer == Ijk_Ret || kind == ACCESS_WRITE;
}

static NEVER_INLINE __attribute__((unused)) void mark_return_address_slowly(uint64_t entry_sp)
{
    if (!settings.fast_path || !access_in_cache(entry_sp, RETURN_ADDRESS_BYTES, ACCESS_WRITE))
        access_any(entry_sp, RETURN_ADDRESS_BYTES, ACCESS_WRITE);
}

/* Mark the return address as written by the callee, so that `ret` does not count it as input. */
ALWAYS_INLINE void arch_mark_return_address(uint64_t entry_sp)
{
    if (UNLIKELY(!settings.fast_path ||
                 !access_usual(entry_sp, RETURN_ADDRESS_BYTES, ACCESS_WRITE)))
        mark_return_address_slowly(entry_sp);
}

ALWAYS_INLINE uint64_t arch_return_slot(uint64_t entry_sp, uint64_t callee_sp)
{
    (void)callee_sp;
    return entry_sp;
}

ALWAYS_INLINE Int arch_link_offset(void)
{
    return 0;
}

ALWAYS_INLINE Int arch_frame_pointer_offset(void)
{
    return offsetof(VexGuestAMD64State, guest_RBP);
}

ALWAYS_INLINE Int arch_argument_offset(unsigned number)
{
    static const Int offsets[] = {
        offsetof(VexGuestAMD64State, guest_RDI), offsetof(VexGuestAMD64State, guest_RSI),
        offsetof(VexGuestAMD64State, guest_RDX), offsetof(VexGuestAMD64State, guest_RCX)};
    return offsets[number];
}

ALWAYS_INLINE Int arch_request_offset(void)
{
    return offsetof(VexGuestAMD64State, guest_RAX);
}

ALWAYS_INLINE Int arch_answer_offset(void)
{
    return offsetof(VexGuestAMD64State, guest_RDX);
}

ALWAYS_INLINE Int arch_result_offset(void)
{
    return offsetof(VexGuestAMD64State, guest_RAX);
}

#endif
