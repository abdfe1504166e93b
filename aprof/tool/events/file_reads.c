/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/events/file_reads.h"

#include "engine/recent_reads.h"

static void note(uint64_t device, uint64_t inode, uint64_t offset, uint64_t bytes)
{
    const uint64_t odd = 0x9e3779b97f4a7c15U;
    note_file_read(((device * odd) ^ inode) * odd + offset, bytes);
}

/* A pipe, a socket or a device never gives the same bytes twice. */
void file_was_read_at(int fd, uint64_t offset, uint64_t bytes)
{
    struct vg_stat status;
    if (VG_(fstat)(fd, &status) == 0 && VKI_S_ISREG(status.mode))
        note(status.dev, status.ino, offset, bytes);
}

void file_was_read(int fd, uint64_t bytes)
{
    long end = core_syscall(__NR_lseek, fd, 0, VKI_SEEK_CUR, 0);
    if (end > 0)
        file_was_read_at(fd, end - bytes, bytes);
}

void file_was_mapped(uint64_t address, uint64_t bytes)
{
    const NSegment *mapping = VG_(am_find_nsegment)(address);
    if (mapping && mapping->kind == SkFileC)
        note(mapping->dev, mapping->ino, mapping->offset + (address - mapping->start), bytes);
}
