#include "tool/events/kernel.h"

#include "engine/access.h"
#include "tool/code/sites.h"
#include "tool/control/threads.h"

/* A thread's system call in progress. */
typedef struct {
    UInt number;
    uint64_t second_argument;
    Ranges offered; /* data to send, of which the result tells how much was read */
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
    switch (call->number) {
    case __NR_write:
    case __NR_pwrite64:
    case __NR_sendto:
        return address == call->second_argument;
    case __NR_writev:
    case __NR_pwritev:
    case __NR_pwritev2:
    case __NR_vmsplice:
    case __NR_process_vm_writev:
        return VG_(strchr)(what, '[');
    case __NR_sendmsg:
    case __NR_sendmmsg:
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
    return call->number == __NR_futex &&
           (operation <= VKI_FUTEX_CMP_REQUEUE || operation == VKI_FUTEX_WAIT_BITSET ||
            operation == VKI_FUTEX_WAKE_BITSET);
}

static void on_write(CorePart part, ThreadId id, Addr address, SizeT bytes)
{
    if (part == Vg_CoreSignal || (part == Vg_CoreSysCall && !only_waits_or_wakes(&calls[id])))
        shadow_kernel_write(address, bytes);
}

static void on_unmap(Addr address, SizeT bytes)
{
    shadow_remap(address, bytes);
    if (code_unmapped(address, bytes))
        sites_forget_edges();
}

static void on_map(Addr address, SizeT bytes, Bool readable, Bool writable, Bool executable,
                   ULong debug_info)
{
    (void)readable, (void)writable, (void)executable, (void)debug_info;
    on_unmap(address, bytes);
}

static void on_remap(Addr from, Addr to, SizeT bytes)
{
    (void)from;
    on_unmap(to, bytes);
}

static void on_break(Addr address, SizeT bytes, ThreadId id)
{
    (void)id;
    shadow_remap(address, bytes);
}

Writer kernel_mapped_by(uint64_t address)
{
    const NSegment *mapping = VG_(am_find_nsegment)(address);
    return mapping && mapping->kind == SkFileC ? WRITER_KERNEL : WRITER_UNKNOWN;
}

static bool is_exec(UInt number)
{
    return number == __NR_execve || number == __NR_execveat;
}

/* A search of PATH tries many names, and none of those that are missing is worth a profile. */
static bool exec_may_succeed(UInt number, uint64_t path)
{
    enum { EXECUTABLE = 1 }; /* X_OK */
    return number == __NR_execveat || !core_syscall(__NR_access, path, EXECUTABLE, 0, 0);
}

void kernel_before_call(ThreadId id, UInt number, UWord *arguments, UInt count)
{
    (void)count;
    calls[id].number = number;
    calls[id].second_argument = arguments[1];
    calls[id].offered.count = 0;
    if (is_exec(number) && exec_may_succeed(number, arguments[0]))
        logs_write_before_exec();
}

static uint64_t bytes_sent(const Call *call, uint64_t result)
{
    if (call->number != __NR_sendmmsg)
        return result;
    const struct vki_mmsghdr *messages = (const struct vki_mmsghdr *)call->second_argument;
    uint64_t bytes = 0;
    for (uint64_t i = 0; i < result; i++)
        bytes += messages[i].msg_len;
    return bytes;
}

void kernel_after_call(ThreadId id, UInt number, UWord *arguments, UInt count, SysRes result)
{
    enum { ADVICE_TO_DROP = 4 }; /* MADV_DONTNEED: the pages come back as if newly mapped */
    (void)count;
    Call *call = &calls[id];
    if (is_exec(number))
        logs_exec_failed();
    if (number == __NR_madvise && !sr_isError(result) && arguments[2] == ADVICE_TO_DROP)
        shadow_remap(arguments[0], VG_PGROUNDUP(arguments[1]));
    uint64_t left =
        call->offered.count && !sr_isError(result) ? bytes_sent(call, sr_Res(result)) : 0;
    LIST_EACH (data, call->offered) {
        uint64_t bytes = data->end - data->start < left ? data->end - data->start : left;
        read_by(id, data->start, bytes);
        left -= bytes;
    }
    call->offered.count = 0;
}

void kernel_start(void)
{
    calls = host_alloc(VG_N_THREADS * sizeof *calls);
    VG_(track_pre_mem_read)(on_read);
    VG_(track_pre_mem_read_asciiz)(on_read_text);
    VG_(track_post_mem_write)(on_write);
    VG_(track_new_mem_mmap)(on_map);
    VG_(track_die_mem_munmap)(on_unmap);
    VG_(track_copy_mem_remap)(on_remap);
    VG_(track_new_mem_brk)(on_break);
}
