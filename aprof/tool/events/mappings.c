/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/events/mappings.h"

#include "engine/access.h"
#include "tool/code/sites.h"
#include "tool/events/file_reads.h"

static void on_unmap(Addr address, SizeT bytes)
{
    access_remap(address, bytes);
    if (code_unmapped(address, bytes))
        sites_forget_edges();
}

static void on_map(Addr address, SizeT bytes, Bool readable, Bool writable, Bool executable,
                   ULong debug_info)
{
    (void)readable, (void)writable, (void)executable, (void)debug_info;
    on_unmap(address, bytes);
    file_was_mapped(address, bytes);
}

static void on_remap(Addr from, Addr to, SizeT bytes)
{
    (void)from;
    on_unmap(to, bytes);
}

static void on_break(Addr address, SizeT bytes, ThreadId id)
{
    (void)id;
    access_remap(address, bytes);
}

Writer mapping_writer(uint64_t address)
{
    const NSegment *mapping = VG_(am_find_nsegment)(address);
    return mapping && mapping->kind == SkFileC ? WRITER_KERNEL : WRITER_UNKNOWN;
}

void mappings_start(void)
{
    VG_(track_new_mem_mmap)(on_map);
    VG_(track_die_mem_munmap)(on_unmap);
    VG_(track_copy_mem_remap)(on_remap);
    VG_(track_new_mem_brk)(on_break);
}
