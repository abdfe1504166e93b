/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The system calls of amd64 Linux that the tool treats specially. */
#include "tool/arch/arch.h"

SyscallKind arch_syscall_kind(UInt number)
{
    switch (number) {
    case __NR_write:
    case __NR_pwrite64:
    case __NR_sendto:
        return SYSCALL_SENDS_BUFFER;
    case __NR_writev:
    case __NR_pwritev:
    case __NR_pwritev2:
    case __NR_vmsplice:
    case __NR_process_vm_writev:
        return SYSCALL_SENDS_VECTOR;
    case __NR_sendmsg:
        return SYSCALL_SENDS_MESSAGE;
    case __NR_sendmmsg:
        return SYSCALL_SENDS_MESSAGES;
    case __NR_read:
    case __NR_readv:
        return SYSCALL_READS;
    case __NR_pread64:
    case __NR_preadv:
        return SYSCALL_READS_AT;
    case __NR_futex:
        return SYSCALL_FUTEX;
    case __NR_madvise:
        return SYSCALL_MADVISE;
    case __NR_execve:
        return SYSCALL_EXEC;
    case __NR_execveat:
        return SYSCALL_EXEC_AT;
    default:
        return SYSCALL_ORDINARY;
    }
}
