/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/events/syscalls.h"

#include "engine/access.h"
#include "tool/arch/arch.h"
#include "tool/control/threads.h"
#include "tool/events/file_reads.h"

/* A thread's system call in progress. */
typedef struct {
    SyscallKind kind;
    uint64_t second_argument;
    Ranges offered; /* data to send; only the result tells how much of it the kernel read */
} Call;

static Call *calls; /* by ThreadId */

static void read_by(ThreadId id, uint64_t address, uint64_t bytes)
{
    if (!bytes || !guest_can_read(address, bytes))
        return;
    thread_run(id);
    access_any(address, bytes, ACCESS_READ);
}

/* `what` is the core's name for the buffer, such as "writev(vector[...])". */
static bool is_data_to_send(const Call *call, const char *what, uint64_t address)
{
    switch (call->kind) {
    case SYSCALL_SENDS_BUFFER:
        return address == call->second_argument;
    case SYSCALL_SENDS_VECTOR:
        return VG_(strchr)(what, '[');
    case SYSCALL_SENDS_MESSAGE:
    case SYSCALL_SENDS_MESSAGES:
        return VG_(strstr)(what, "msg_iov[");
    default:
        return false;
    }
}

static void on_read(CorePart part, ThreadId id, const HChar *what, Addr address, SizeT bytes)
{
    if (part != Vg_CoreSysCall)
        return;
    if (is_data_to_send(&calls[id], what, address))
        LIST_PUSH(calls[id].offered, (Range){address, address + bytes});
    else
        read_by(id, address, bytes);
}

static void on_read_text(CorePart part, ThreadId id, const HChar *what, Addr address)
{
    (void)what;
    if (part == Vg_CoreSysCall)
        read_by(id, address, guest_text_bytes(address));
}

/* The core takes every futex call to write its word. Waiting and waking do not. */
static bool only_waits_or_wakes(const Call *call)
{
    uint64_t operation =
        call->second_argument & ~(uint64_t)(VKI_FUTEX_PRIVATE_FLAG | VKI_FUTEX_CLOCK_REALTIME);
    return call->kind == SYSCALL_FUTEX &&
           (operation <= VKI_FUTEX_CMP_REQUEUE || operation == VKI_FUTEX_WAIT_BITSET ||
            operation == VKI_FUTEX_WAKE_BITSET);
}

static void on_write(CorePart part, ThreadId id, Addr address, SizeT bytes)
{
    if (part == Vg_CoreSignal || (part == Vg_CoreSysCall && !only_waits_or_wakes(&calls[id])))
        access_kernel_write(address, bytes);
}

static bool is_exec(SyscallKind kind)
{
    return kind == SYSCALL_EXEC || kind == SYSCALL_EXEC_AT;
}

/* A search of PATH execs many names that do not exist. Writing a profile for each would be slow. */
static bool exec_may_succeed(SyscallKind kind, uint64_t path)
{
    enum { EXECUTABLE = 1 }; /* X_OK */
    return kind == SYSCALL_EXEC_AT ||
           !core_syscall(__NR_faccessat, VKI_AT_FDCWD, path, EXECUTABLE, 0);
}

void syscall_before(ThreadId id, UInt number, UWord *arguments, UInt count)
{
    (void)count;
    SyscallKind kind = calls[id].kind = arch_syscall_kind(number);
    calls[id].second_argument = arguments[1];
    calls[id].offered.count = 0;
    if (is_exec(kind) && exec_may_succeed(kind, arguments[0]))
        logs_write_before_exec();
}

static uint64_t bytes_sent(const Call *call, uint64_t result)
{
    if (call->kind != SYSCALL_SENDS_MESSAGES)
        return result;
    const struct vki_mmsghdr *messages = (const struct vki_mmsghdr *)call->second_argument;
    uint64_t bytes = 0;
    for (uint64_t i = 0; i < result; i++)
        bytes += messages[i].msg_len;
    return bytes;
}

void syscall_after(ThreadId id, UInt number, UWord *arguments, UInt count, SysRes result)
{
    enum { ADVICE_TO_DROP = 4 }; /* MADV_DONTNEED: the pages come back as if newly mapped */
    (void)count;
    Call *call = &calls[id];
    SyscallKind kind = arch_syscall_kind(number);
    if (is_exec(kind))
        logs_exec_failed();
    if (kind == SYSCALL_MADVISE && !sr_isError(result) && arguments[2] == ADVICE_TO_DROP)
        access_remap(arguments[0], VG_PGROUNDUP(arguments[1]));
    uint64_t done = sr_isError(result) ? 0 : sr_Res(result);
    if (done && kind == SYSCALL_READS)
        file_was_read((int)arguments[0], done);
    else if (done && kind == SYSCALL_READS_AT)
        file_was_read_at((int)arguments[0], arguments[3], done);
    uint64_t left = call->offered.count ? bytes_sent(call, done) : 0;
    LIST_EACH (data, call->offered) {
        uint64_t bytes = data->end - data->start < left ? data->end - data->start : left;
        read_by(id, data->start, bytes);
        left -= bytes;
    }
    call->offered.count = 0;
}

void syscalls_start(void)
{
    calls = host_alloc(VG_N_THREADS * sizeof *calls);
    VG_(track_pre_mem_read)(on_read);
    VG_(track_pre_mem_read_asciiz)(on_read_text);
    VG_(track_post_mem_write)(on_write);
}
