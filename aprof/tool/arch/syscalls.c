/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The system calls that the tool treats specially. Valgrind's headers have each processor's
 * numbers. */
#include "tool/arch/arch.h"

Syscall arch_syscall(UInt number)
{
    static const Syscall special[] = {
        [__NR_write] = {SYSCALL_SENDS_BUFFER, 1, .is_io = true},
        [__NR_pwrite64] = {SYSCALL_SENDS_BUFFER, 1, .is_io = true},
        [__NR_sendto] = {SYSCALL_SENDS_BUFFER, 1, .is_io = true},
        [__NR_writev] = {.kind = SYSCALL_SENDS_VECTOR, .is_io = true},
        [__NR_pwritev] = {.kind = SYSCALL_SENDS_VECTOR, .is_io = true},
        [__NR_pwritev2] = {.kind = SYSCALL_SENDS_VECTOR, .is_io = true},
        [__NR_process_vm_writev] = {.kind = SYSCALL_SENDS_VECTOR},
        [__NR_sendmsg] = {.kind = SYSCALL_SENDS_MESSAGE, .is_io = true},
        [__NR_sendmmsg] = {SYSCALL_SENDS_MESSAGES, 1, .is_io = true},
        [__NR_msgsnd] = {.kind = SYSCALL_SENDS_WHOLE},
        [__NR_mq_timedsend] = {.kind = SYSCALL_SENDS_WHOLE},
        [__NR_getrandom] = {SYSCALL_FILLS_BUFFER, 0},
        [__NR_syslog] = {SYSCALL_FILLS_BUFFER, 1},
        [__NR_sched_getaffinity] = {SYSCALL_FILLS_BUFFER, 2},
        [__NR_recvfrom] = {SYSCALL_RECEIVES, 1, .is_io = true},
        [__NR_vmsplice] = {.kind = SYSCALL_SPLICES, .is_io = true},
        [__NR_read] = {.kind = SYSCALL_READS, .is_io = true},
        [__NR_readv] = {.kind = SYSCALL_READS, .is_io = true},
        [__NR_pread64] = {SYSCALL_READS_AT, 3, .is_io = true},
        [__NR_preadv] = {SYSCALL_READS_AT, 3, .is_io = true},
        [__NR_preadv2] = {SYSCALL_READS_AT, 3, .is_io = true},
        [__NR_recvmsg] = {.is_io = true},
        [__NR_sendfile] = {.is_io = true},
        [__NR_splice] = {.is_io = true},
        [__NR_tee] = {.is_io = true},
        [__NR_copy_file_range] = {.is_io = true},
        [__NR_getdents64] = {.is_io = true},
        [__NR_recvmmsg] = {SYSCALL_RECEIVES_MESSAGES, 1, .is_io = true},
        [__NR_mmap] = {.kind = SYSCALL_MAPS},
        [__NR_munmap] = {.kind = SYSCALL_UNMAPS},
        [__NR_mremap] = {.kind = SYSCALL_REMAPS},
        [__NR_gettimeofday] = {.kind = SYSCALL_READS_TIME},
        [__NR_getcpu] = {.kind = SYSCALL_READS_TIME},
        [__NR_clock_gettime] = {SYSCALL_READS_CLOCK, 0},
        [__NR_clock_getres] = {SYSCALL_READS_CLOCK, 0},
        [__NR_pselect6] = {.kind = SYSCALL_SELECTS},
        [__NR_futex] = {SYSCALL_FUTEX, 1},
        [__NR_wait4] = {SYSCALL_WAITS, 1},
        [__NR_madvise] = {.kind = SYSCALL_MADVISE},
        [__NR_execve] = {.kind = SYSCALL_EXEC},
        [__NR_execveat] = {.kind = SYSCALL_EXEC_AT},
        [__NR_setuid] = {SYSCALL_SETS_USER, 0},
        [__NR_setfsuid] = {SYSCALL_SETS_USER, 0},
        [__NR_setreuid] = {SYSCALL_SETS_USER, 1},
        [__NR_setresuid] = {SYSCALL_SETS_USER, 1},
        [__NR_chroot] = {.kind = SYSCALL_MOVES_ROOT},
        [__NR_pivot_root] = {.kind = SYSCALL_MOVES_ROOT},
        [__NR_mount] = {.kind = SYSCALL_MOVES_ROOT},
        [__NR_umount2] = {.kind = SYSCALL_MOVES_ROOT},
        [__NR_setns] = {.kind = SYSCALL_MOVES_ROOT},
        [__NR_unshare] = {.kind = SYSCALL_MOVES_ROOT},
#if defined(VGA_amd64) /* newer processors have only their successors */
        [__NR_getdents] = {.is_io = true},
        [__NR_time] = {.kind = SYSCALL_READS_TIME},
        [__NR_select] = {.kind = SYSCALL_SELECTS},
#endif
    };
    return number < COUNT_OF(special) ? special[number] : (Syscall){0};
}
