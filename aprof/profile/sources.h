/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The paths of source files, and which of them are not the user's. */
#ifndef APROF_PROFILE_SOURCES_H
#define APROF_PROFILE_SOURCES_H

#include <stdbool.h>

/* Drops doubled slashes and "./" from the path, and returns it. */
char *source_tidy_path(char *path);

/* The headers and the library that come with the compiler. */
bool source_is_standard(const char *file);

/* Those, and other people's libraries that are installed beside them. */
bool source_is_of_system(const char *file);

#endif
