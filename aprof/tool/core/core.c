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
