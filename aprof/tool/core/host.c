/* SPDX-License-Identifier: GPL-2.0-or-later */
/* base/host.h inside Valgrind: memory, sorting and assertions come from its core. */
#include "tool/core/core.h"

void *host_alloc(size_t bytes)
{
    return VG_(calloc)("aprof", 1, bytes ? bytes : 1);
}

void *host_resize(void *block, size_t bytes)
{
    return VG_(realloc)("aprof", block, bytes ? bytes : 1);
}

void host_free(void *block)
{
    VG_(free)(block);
}

void *host_map(size_t bytes)
{
    SysRes mapped = VG_(am_mmap_anon_float_valgrind)(bytes);
    if (sr_isError(mapped)) {
        say("out of memory");
        VG_(exit)(1);
    }
    enum { USE_HUGE_PAGES = 14 }; /* MADV_HUGEPAGE: scattered stamps then miss the TLB less */
    if (bytes >= HOST_LARGE_MAP)
        core_syscall(__NR_madvise, sr_Res(mapped), bytes, USE_HUGE_PAGES, 0);
    return (void *)sr_Res(mapped);
}

void host_unmap(void *pages, size_t bytes)
{
    VG_(am_munmap_valgrind)((Addr)pages, VG_PGROUNDUP(bytes));
}

void host_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    VG_(ssort)(items, count, size, compare);
}

size_t host_text_length(const char *text)
{
    return VG_(strlen)(text);
}

int host_text_compare(const char *a, const char *b)
{
    return VG_(strcmp)(a, b);
}

void host_fail(const char *condition, const char *file, int line)
{
    VG_(assert_fail)(False, condition, file, line, "aprof", "%s", "");
}
