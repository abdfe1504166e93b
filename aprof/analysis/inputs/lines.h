/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The lines of a text that is taken as bytes. A line ends with LF, CRLF or CR. */
#ifndef APROF_ANALYSIS_INPUTS_LINES_H
#define APROF_ANALYSIS_INPUTS_LINES_H

#include <string.h>

/* Where the text starts, after any byte order mark. */
static inline size_t first_line_start(const char *text)
{
    static const char mark[] = "\xef\xbb\xbf";
    return strncmp(text, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
}

/* Just past the line that holds `at`. */
static inline size_t line_end(const char *text, size_t at)
{
    at += strcspn(text + at, "\r\n");
    at += text[at] == '\r';
    return at + (text[at] == '\n');
}

static inline size_t line_number(const char *text, size_t at)
{
    size_t number = 1;
    for (size_t i = 0; i < at; i++)
        number += text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n');
    return number;
}

#endif
