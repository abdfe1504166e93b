/* The host of the freestanding code inside Valgrind, and the tool's other small services. */
#include "tool/core/core.h"

#include <errno.h>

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

/* The core knows few of the ways in which a write can fail. */
const char *core_error_text(long error)
{
    switch (-error) {
    case ENAMETOOLONG:
        return "File name too long";
    case EDQUOT:
        return "Disk quota exceeded";
    default:
        return VG_(strerror)(-error);
    }
}

size_t guest_text_bytes(uint64_t address)
{
    for (uint64_t at = address;; at++) {
        if ((at == address || VG_IS_PAGE_ALIGNED(at)) && !guest_can_read(at, 1))
            return 0;
        if (!*(const char *)at)
            return at - address + 1;
    }
}

typedef struct {
    char *bytes;
    size_t count, capacity;
} Text;

static void append(HChar byte, void *sink)
{
    Text *text = sink;
    if (text->count == text->capacity)
        text->bytes = host_resize(text->bytes, text->capacity = 2 * text->capacity + 64);
    text->bytes[text->count++] = byte;
}

static char *format_list(const char *format, va_list arguments)
{
    Text text = {0};
    VG_(vcbprintf)(append, &text, format, arguments);
    append('\0', &text);
    return text.bytes;
}

char *text_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = format_list(format, arguments);
    va_end(arguments);
    return text;
}

void say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = format_list(format, arguments);
    va_end(arguments);
    for (char *at = text; *at; at++)
        if ((unsigned char)*at < ' ' || *at == 0x7f)
            *at = '?';
    VG_(umsg)("aprof: %s\n", text);
    host_free(text);
}
