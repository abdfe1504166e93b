/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "profile/sources.h"

#include <stddef.h>

static bool starts_with(const char *text, const char *start)
{
    while (*start && *start == *text)
        start++, text++;
    return !*start;
}

char *source_tidy_path(char *path)
{
    char *to = path;
    for (const char *from = path; *from; from++) {
        bool starts_part = to == path || to[-1] == '/';
        if (starts_part && starts_with(from, "./"))
            while (from[1] == '/')
                from++;
        else if (*from != '/' || to == path || !starts_part)
            *to++ = *from;
    }
    *to = '\0';
    return path;
}

static bool has_any(const char *file, const char *const *marks)
{
    for (; *marks; marks++)
        for (const char *at = file; *at; at++)
            if (starts_with(at, *marks))
                return true;
    return false;
}

bool source_is_standard(const char *file)
{
    static const char *const marks[] = {
        "/usr/lib/",      "/include/c++/", "/bits/",        "/rustc/",
        "/usr/src/rustc", "/rust/deps/",   "/lib/rustlib/", NULL};
    return has_any(file, marks) || starts_with(file, "library/");
}

bool source_is_of_system(const char *file)
{
    static const char *const marks[] = {"/usr/include/", "/usr/local/include/", "cargo/registry/",
                                        NULL};
    return source_is_standard(file) || has_any(file, marks);
}
