/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/events/kernel_use.h"

#include "tool/control/allocations.h"
#include "tool/control/threads.h"
#include "tool/measures/heap.h"

/* The thread stands just past the instruction. */
static uint64_t address_of_call(ThreadId id)
{
    return VG_(get_IP)(id) - 1;
}

static Payer payer_in(ThreadId id)
{
    thread_run(id);
    return payer_of_instruction(address_of_call(id));
}

static bool stays_outside_kernel(Syscall syscall, const UWord *arguments)
{
    enum { PROCESS_TIME = 2, THREAD_TIME = 3 }; /* those of other processes are negative */
    Int clock = (Int)arguments[syscall.argument];
    return syscall.kind == SYSCALL_READS_TIME ||
           (syscall.kind == SYSCALL_READS_CLOCK && clock >= 0 && clock != PROCESS_TIME &&
            clock != THREAD_TIME);
}

void kernel_use_before(ThreadId id, Syscall syscall, const UWord *arguments)
{
    charge(payer_in(id),
           stays_outside_kernel(syscall, arguments) ? COST_CLOCK_READS : COST_SYSCALLS, 1);
}

uint64_t kernel_bytes_moved(SyscallKind kind, uint64_t argument, uint64_t result)
{
    if (kind != SYSCALL_SENDS_MESSAGES && kind != SYSCALL_RECEIVES_MESSAGES)
        return result;
    const struct vki_mmsghdr *messages = (const struct vki_mmsghdr *)argument;
    uint64_t bytes = 0;
    for (uint64_t i = 0; i < result; i++)
        bytes += messages[i].msg_len;
    return bytes;
}

/* Stacks, the loader's segments and addresses that are only reserved are no heap. */
static bool maps_heap(ThreadId id, uint64_t protection, uint64_t flags)
{
    enum { GROWS_DOWN = 0x100, STACK = 0x20000 };
    return (flags & VKI_MAP_ANONYMOUS) && (protection & VKI_PROT_WRITE) &&
           !(flags & (GROWS_DOWN | STACK)) && !code_at(address_of_call(id))->is_loader;
}

static void add_mapping(ThreadId id, uint64_t address, uint64_t bytes)
{
    Payer payer = payer_in(id);
    if (!payer.owner || allocation_is_pending())
        return;
    charge(payer, COST_ALLOCATED, bytes);
    heap_add_mapping(address, bytes, holder_of(running.top, payer));
}

void kernel_use_after(ThreadId id, Syscall syscall, const UWord *arguments, uint64_t result)
{
    uint64_t pages = VG_PGROUNDUP(arguments[1]);
    if (syscall.is_io) {
        result = syscall.kind == SYSCALL_RECEIVES ? VG_MIN(result, arguments[2])
                                                  : result; /* it may tell the length of more */
        charge(payer_in(id), COST_IO,
               kernel_bytes_moved(syscall.kind, arguments[syscall.argument], result));
    } else if (syscall.kind == SYSCALL_UNMAPS) {
        heap_remove_mapped(arguments[0], pages);
    } else if (syscall.kind == SYSCALL_MAPS) {
        heap_remove_mapped(result, pages);
        if (maps_heap(id, arguments[2], arguments[3]))
            add_mapping(id, result, arguments[1]);
    } else if (syscall.kind == SYSCALL_REMAPS) {
        bool was_heap = heap_remove_mapped(arguments[0], pages);
        heap_remove_mapped(result, VG_PGROUNDUP(arguments[2]));
        if (was_heap)
            add_mapping(id, result, arguments[2]);
    }
}
