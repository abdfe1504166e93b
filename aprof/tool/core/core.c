/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/core/core.h"

#include <errno.h>

/* The core's strerror lacks two of the ways in which a write can fail. */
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

static vki_sigset_t set_of(Int signal)
{
    return (vki_sigset_t){{1UL << (signal - 1)}};
}

void core_drop_signal_of(long error)
{
    if (error != -VKI_EFBIG && error != -VKI_EPIPE)
        return;
    vki_sigset_t raised = set_of(error == -VKI_EFBIG ? VKI_SIGXFSZ : VKI_SIGPIPE);
    core_syscall(__NR_rt_sigtimedwait, (UWord)&raised, 0, (UWord) & (struct vki_timespec){0},
                 sizeof raised);
}

static VG_MINIMAL_JMP_BUF(trial);

static void end_trial(Int signal, Addr address)
{
    (void)address;
    vki_sigset_t only = set_of(signal);
    VG_(sigprocmask)(VKI_SIG_UNBLOCK, &only, NULL);
    VG_MINIMAL_LONGJMP(trial);
}

static NEVER_INLINE bool page_exists(uint64_t address)
{
    if (VG_MINIMAL_SETJMP(trial))
        return false;
    (void)*(const volatile char *)address;
    return true;
}

bool guest_bytes_exist(uint64_t address, uint64_t bytes)
{
    if (!guest_can_read(address, bytes))
        return false;
    fault_catcher_t before = VG_(set_fault_catcher)(end_trial);
    uint64_t at = address;
    while (at < address + bytes && page_exists(at))
        at = VG_PGROUNDDN(at) + VKI_PAGE_SIZE;
    VG_(set_fault_catcher)(before);
    return at >= address + bytes;
}

size_t guest_text_bytes(uint64_t address)
{
    for (uint64_t at = address;; at++) {
        if ((at == address || VG_IS_PAGE_ALIGNED(at)) && !guest_bytes_exist(at, 1))
            return 0;
        if (!*(const char *)at)
            return at - address + 1;
    }
}

void *map_at_or_below(WordFM *map, UWord key)
{
    UWord found = 0;
    if (!VG_(lookupFM)(map, NULL, &found, key))
        VG_(findBoundsFM)(map, NULL, &found, NULL, NULL, 0, 0, UINT64_MAX, 0, key);
    return (void *)found;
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
