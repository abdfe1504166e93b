/* SPDX-License-Identifier: GPL-2.0-or-later */
/* All that the tool needs to know of a processor. Each has a folder beside this file, which defines
 * these functions; nothing outside that folder knows its registers, its calling convention or its
 * system call numbers. The tool takes any processor to be 64-bit and little-endian. */
#ifndef APROF_TOOL_ARCH_ARCH_H
#define APROF_TOOL_ARCH_ARCH_H

#include "engine/access.h"
#include "tool/code/block.h"

/* Called once, when the options have been read. */
void arch_start(void);

/* Completes what block_read() has found: sets `repeats`, and corrects the kind of transfer. */
void arch_describe(Instruction *instruction);

/* What the code of this symbol is, if the linker has made it; else CODE_NAMED. */
CodeKind arch_kind_of_symbol(const char *symbol);

/* ---- Calls and returns. These are on the hot path, so PROCESSOR/frames.h defines them inline. */

/* Converts the stack pointer at a callee's first instruction to the one before the call. */
ALWAYS_INLINE uint64_t arch_sp_before_call(uint64_t entry_sp);

/* Converts the stack pointer just after a return to the one that the routine began with. */
ALWAYS_INLINE uint64_t arch_sp_at_entry(uint64_t sp_after_return);

/* Whether the calling convention lets a routine begin with this stack pointer. */
ALWAYS_INLINE bool arch_fits_entry(uint64_t sp);

/* Whether an access of this kind, made by a call or return instruction, is that of the return
 * address. Such an access is not reported, because the return address is no input. */
ALWAYS_INLINE bool arch_accesses_return_address(IRJumpKind transfer, AccessKind kind);

/* Called as an activation begins, so that its return address never counts as its input. */
ALWAYS_INLINE void arch_mark_return_address(uint64_t entry_sp);

/* Where the program's stack has the return address of a routine that began with `entry_sp`, and has
 * made a call whose callee began with `callee_sp`. It need hold only for runtimes that copy stacks.
 */
ALWAYS_INLINE uint64_t arch_return_slot(uint64_t entry_sp, uint64_t callee_sp);

/* Where in the guest state a call leaves the return address; 0 if it pushes it. */
ALWAYS_INLINE Int arch_link_offset(void);

/* If so, a routine that has no frame runs with the same stack pointer as its caller. */
ALWAYS_INLINE bool arch_has_link_register(void)
{
    return arch_link_offset();
}

ALWAYS_INLINE Int arch_frame_pointer_offset(void);

/* Where in the guest state a routine has its integer argument of this number, from 0 to 3, as it
 * begins; and its result as it returns. */
ALWAYS_INLINE Int arch_argument_offset(unsigned number);
ALWAYS_INLINE Int arch_result_offset(void);

/* Where a client request has the address of its arguments, and gets its result. */
ALWAYS_INLINE Int arch_request_offset(void);
ALWAYS_INLINE Int arch_answer_offset(void);

/* ---- Repeating instructions, such as amd64's `rep movsb`. VEX runs one element at a time, but
 * such an instruction is charged, and its accesses are reported, once it is over. On a processor
 * without any, these are never called. */

void arch_emit_element_done(IRSB *out);
/* Emits the code for when a block ends by starting the instruction again. */
void arch_emit_next_element(IRSB *out, Instruction *instruction);
/* Emits the code for when the instruction is over, if `guard` holds or is NULL. */
void arch_emit_repeat_end(IRSB *out, IRExpr *guard, Instruction *instruction);

/* The elements done by the instruction in progress. A signal may interrupt it, so this is saved and
 * restored with each guest stack. */
extern uint64_t arch_elements_done;

/* ---- Counting. Emits the addition to one of `running.counters`, in better code than VEX would
 * make of it; or returns false, as a port may always do. */

bool arch_emit_addition(IRSB *out, size_t counter, int64_t amount);

/* ---- System calls. Valgrind reports what most of them read and write; these are the kinds for
 * which that is not enough. events/syscalls.c acts on them. */

typedef enum {
    SYSCALL_ORDINARY,
    SYSCALL_SENDS_BUFFER,   /* as write: as much of the argument as the result says */
    SYSCALL_SENDS_VECTOR,   /* as writev */
    SYSCALL_SENDS_MESSAGE,  /* as sendmsg */
    SYSCALL_SENDS_MESSAGES, /* as sendmmsg, whose result counts messages and not bytes */
    SYSCALL_SENDS_WHOLE,    /* as msgsnd: everything, or if it fails nothing */
    SYSCALL_FILLS_BUFFER,   /* as getrandom: as much of the argument as the result says */
    SYSCALL_RECEIVES,       /* as recvfrom: the same, but its flags may discard the data */
    SYSCALL_SPLICES,        /* as vmsplice, which sends a vector or fills one */
    SYSCALL_READS,          /* as read: from the file's position, which it moves */
    SYSCALL_READS_AT,       /* as pread: the argument is the offset, or -1 for the position */
    SYSCALL_SELECTS,
    SYSCALL_FUTEX,
    SYSCALL_WAITS, /* as wait4: the argument points at the status */
    SYSCALL_MADVISE,
    SYSCALL_EXEC,
    SYSCALL_EXEC_AT,
    SYSCALL_SETS_USER,         /* as setuid: the argument is the effective user */
    SYSCALL_MOVES_ROOT,        /* as chroot: paths may lead elsewhere afterwards */
    SYSCALL_RECEIVES_MESSAGES, /* as recvmmsg, whose result counts messages */
    SYSCALL_MAPS,
    SYSCALL_UNMAPS,
    SYSCALL_REMAPS,
    SYSCALL_READS_TIME,  /* as gettimeofday, which natively stays outside the kernel */
    SYSCALL_READS_CLOCK, /* as clock_gettime: so it does, if the argument is no processor clock */
} SyscallKind;

typedef struct {
    SyscallKind kind;
    unsigned argument; /* the position, from 0, of the one that the kind speaks of */
    bool is_io;        /* its result counts bytes or messages of a file, a pipe or a socket */
} Syscall;

Syscall arch_syscall(UInt number);

/* ---- Programs. PROCESSOR/frames.h defines ARCH_ELF_MACHINE, the `e_machine` of those that the
 * tool can run, and ARCH_NAME, as Valgrind's files have it in their names. */

#if defined(VGA_amd64)
#include "tool/arch/amd64/frames.h"
#elif defined(VGA_arm64)
#include "tool/arch/arm64/frames.h"
#else
#error "aprof has no port to this processor"
#endif

#endif
