/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The source files that a profile names, as they are on this machine. The caller frees every
 * result. */
#ifndef APROF_CLI_SUPPORT_SOURCES_H
#define APROF_CLI_SUPPORT_SOURCES_H

#include <stdint.h>

/* A ReadSource. A profile may name any path, so only an ordinary file of text is taken. */
char *source_read(const char *path, uint64_t *modified);

/* The file's path from the top of the repository that we are in; or, outside one, of the file's own
 * repository or the current folder. NULL if it is not there. `object` is the path of the executable
 * or library that has its code, or "". */
char *source_in_repository(const char *path, const char *object);

#endif
