/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/events/syscalls.h"

#include "engine/access.h"
#include "tool/arch/arch.h"
#include "tool/code/catalog.h"
#include "tool/control/focus.h"
#include "tool/control/threads.h"
#include "tool/core/options.h"
#include "tool/events/execs.h"
#include "tool/events/file_reads.h"
#include "tool/events/kernel_use.h"
#include "tool/output/held_folder.h"

enum { MOST_ROOMS = 8 }; /* enough for any call but those with lists, which are reported right */

/* A thread's system call in progress. */
typedef struct {
    SyscallKind kind;
    uint64_t argument; /* the value of the one that its kind speaks of */
    /* Data to send, and buffers to fill. Only the result tells how much of them was used. */
    Ranges offered, claimed;
    Ranges rooms; /* the first buffers that the kernel may fill */
} Call;

static Call *calls; /* by ThreadId */

static void read_by(ThreadId id, uint64_t address, uint64_t bytes)
{
    if (!bytes || !is_instrumenting || !guest_can_read(address, bytes))
        return;
    thread_run(id);
    access_any(address, bytes, ACCESS_READ);
}

/* `what` is the core's name for the buffer, such as "writev(vector[...])". */
static bool is_data_to_send(const Call *call, const char *what, uint64_t address)
{
    switch (call->kind) {
    case SYSCALL_SENDS_BUFFER:
        return address == call->argument;
    case SYSCALL_SENDS_WHOLE:
        return true;
    case SYSCALL_SENDS_VECTOR:
    case SYSCALL_SPLICES:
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
        call->argument & ~(uint64_t)(VKI_FUTEX_PRIVATE_FLAG | VKI_FUTEX_CLOCK_REALTIME);
    return call->kind == SYSCALL_FUTEX &&
           (operation <= VKI_FUTEX_CMP_REQUEUE || operation == VKI_FUTEX_WAIT_BITSET ||
            operation == VKI_FUTEX_WAKE_BITSET);
}

/* Not on every processor does the core report what vmsplice() has written. */
static void on_room(CorePart part, ThreadId id, const HChar *what, Addr address, SizeT bytes)
{
    (void)what;
    if (part == Vg_CoreSysCall && calls[id].kind == SYSCALL_SPLICES && is_instrumenting)
        LIST_PUSH(calls[id].claimed, (Range){address, address + bytes});
    else if (part == Vg_CoreSysCall && calls[id].rooms.count < MOST_ROOMS)
        LIST_PUSH(calls[id].rooms, (Range){address, address + bytes});
}

/* A result may be the length that the data would have had, as of a socket's address that was cut,
 * or of an attribute whose size was asked for. No more than the buffer was filled. */
static uint64_t within_room(const Call *call, uint64_t address, uint64_t bytes)
{
    uint64_t room = bytes;
    LIST_EACH (range, call->rooms) {
        if (range->start == address && range->end - address >= bytes)
            return bytes;
        room = range->start == address ? range->end - address : room;
    }
    return room;
}

static void on_write(CorePart part, ThreadId id, Addr address, SizeT bytes)
{
    Call *call = &calls[id];
    if (!is_instrumenting)
        return;
    if (part == Vg_CoreSignal)
        access_kernel_write(address, bytes);
    if (part != Vg_CoreSysCall || only_waits_or_wakes(call) || call->kind == SYSCALL_SPLICES)
        return;
    bool fills_buffer = call->kind == SYSCALL_FILLS_BUFFER || call->kind == SYSCALL_RECEIVES;
    if (fills_buffer && address == call->argument)
        LIST_PUSH(call->claimed, (Range){address, address + bytes});
    else
        access_kernel_write(address, within_room(call, address, bytes));
}

void syscall_before(ThreadId id, UInt number, UWord *arguments, UInt count)
{
    (void)count;
    Syscall syscall = arch_syscall(number);
    Call *call = &calls[id];
    call->kind = syscall.kind;
    call->argument = arguments[syscall.argument];
    call->offered.count = call->claimed.count = call->rooms.count = 0;
    if (is_instrumenting)
        kernel_use_before(id, syscall, arguments);
    Int user = (Int)call->argument;
    if (call->kind == SYSCALL_EXEC)
        exec_before(VKI_AT_FDCWD, arguments[0], arguments[1], arguments[2]);
    else if (call->kind == SYSCALL_EXEC_AT)
        exec_before((int)arguments[0], arguments[1], arguments[2], arguments[3]);
    else if (call->kind == SYSCALL_MOVES_ROOT)
        held_folder_take();
    else if (call->kind == SYSCALL_SETS_USER && user != -1 && user != VG_(geteuid)())
        logs_before_change_of_user();
}

static uint64_t bytes_sent(const Call *call, uint64_t result)
{
    return call->kind == SYSCALL_SENDS_WHOLE
               ? UINT64_MAX
               : kernel_bytes_moved(call->kind, call->argument, result);
}

/* With MSG_TRUNC, TCP drops the data that it counts. */
static bool discards(const UWord *arguments)
{
    enum { TRUNCATE = 0x20, PROTOCOL = 38, TCP = 6 }; /* MSG_TRUNC, SO_PROTOCOL, IPPROTO_TCP */
    if (!(arguments[3] & TRUNCATE))
        return false;
    Int protocol = 0, length = sizeof protocol;
    SysRes asked = VG_(do_syscall)(__NR_getsockopt, arguments[0], VKI_SOL_SOCKET, PROTOCOL,
                                   (UWord)&protocol, (UWord)&length, 0, 0, 0);
    return !sr_isError(asked) && protocol == TCP;
}

/* Cuts the ranges to this many bytes in all. */
static void cut_to(Ranges *ranges, uint64_t left)
{
    LIST_EACH (range, *ranges) {
        range->end = range->end - range->start < left ? range->end : range->start + left;
        left -= range->end - range->start;
    }
}

static void note_data_moved(ThreadId id, const UWord *arguments, uint64_t result)
{
    Call *call = &calls[id];
    cut_to(&call->offered, call->offered.count ? bytes_sent(call, result) : 0);
    LIST_EACH (data, call->offered)
        read_by(id, data->start, data->end - data->start);
    cut_to(&call->claimed, call->kind == SYSCALL_RECEIVES && discards(arguments) ? 0 : result);
    LIST_EACH (data, call->claimed)
        access_kernel_write(data->start, data->end - data->start);
    /* The core does not report that select() writes its three sets. */
    for (int set = 1; call->kind == SYSCALL_SELECTS && set <= 3; set++) {
        uint64_t bytes = VG_ROUNDUP((UInt)arguments[0], 8 * sizeof(long)) / 8;
        if (guest_can_write(arguments[set], bytes))
            access_kernel_write(arguments[set], bytes);
    }
}

/* A process that crashes still writes its profile, and only its parent learns how it ended. */
static void note_end_of_child(uint64_t status)
{
    enum { SIGNAL_BITS = 0x7f };
    int signal = guest_can_read(status, sizeof(int)) ? *(const int *)status & SIGNAL_BITS : 0;
    if (signal_is_a_crash(signal))
        catalog_warn(WARNING_KILLED,
                     text_format("A child of %s was killed by signal %d, so its run is cut short.",
                                 VG_(args_the_exename), signal));
}

void syscall_after(ThreadId id, UInt number, UWord *arguments, UInt count, SysRes result)
{
    enum { ADVICE_TO_DROP = 4 }; /* MADV_DONTNEED: the pages come back as if newly mapped */
    (void)count;
    Syscall syscall = arch_syscall(number);
    SyscallKind kind = syscall.kind;
    if (kind == SYSCALL_EXEC || kind == SYSCALL_EXEC_AT)
        exec_failed();
    if (sr_isError(result))
        return;
    uint64_t done = sr_Res(result), offset = arguments[syscall.argument];
    if (done && kind == SYSCALL_WAITS && options.roll_call)
        note_end_of_child(arguments[syscall.argument]);
    if (!is_instrumenting)
        return;
    kernel_use_after(id, syscall, arguments, done);
    if (kind == SYSCALL_MADVISE && arguments[2] == ADVICE_TO_DROP)
        access_remap(arguments[0], VG_PGROUNDUP(arguments[1]));
    else if (done && kind == SYSCALL_READS_AT && offset != UINT64_MAX)
        file_was_read_at((int)arguments[0], offset, done);
    else if (done && (kind == SYSCALL_READS || kind == SYSCALL_READS_AT))
        file_was_read((int)arguments[0], done);
    if (kind == calls[id].kind) /* a new thread returns from a call that its parent made */
        note_data_moved(id, arguments, done);
}

void syscalls_start(void)
{
    calls = host_alloc(VG_N_THREADS * sizeof *calls);
    VG_(track_pre_mem_read)(on_read);
    VG_(track_pre_mem_read_asciiz)(on_read_text);
    VG_(track_pre_mem_write)(on_room);
    VG_(track_post_mem_write)(on_write);
}
