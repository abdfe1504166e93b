/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/support/fail.h"

#include "cli/support/scratch.h"
#include "render/formats/text.h"

#include <stdio.h>
#include <unistd.h>

G_GNUC_PRINTF(1, 0) static void say(const char *format, va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    g_autofree char *line = text_for_terminal(message);
    fprintf(stderr, "aprof: %s\n", line);
}

void warn(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
}

void fail(const char *format, ...)
{
    fflush(stdout);
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
    scratch_remove_all();
    _exit(STATUS_BAD_INPUT);
}
