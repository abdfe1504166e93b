/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Profiles in files. A file is written under a temporary name and renamed, so it is whole or
 * absent, and a failure leaves an earlier one as it was. Failures return minus the error number. */
#ifndef APROF_TOOL_OUTPUT_FILES_H
#define APROF_TOOL_OUTPUT_FILES_H

#include "profile/format.h"
#include "tool/core/core.h"

/* Takes the name only if it is free; -VKI_EEXIST if it is not. */
long file_create(const char *path, const Profile *profile);
long file_replace(const char *path, const Profile *profile);

/* A normalized profile, or NULL. */
Profile *file_read(const char *path, ReadError *error);

/* For a process that will no longer be allowed to make files: a descriptor of an existing one, or
 * 0. Only such a file is written in place; if that fails, it is left empty. */
int file_reserve(const char *path);
long file_rewrite(int fd, const Profile *profile);

bool file_exists(const char *path);
bool file_is_special(const char *path); /* it exists, and is no regular file */
bool file_is_folder(const char *path);
bool file_may_replace(const char *path); /* false if it holds anything but a profile */
void file_remove(const char *path);
void file_append(const char *path, const void *bytes, size_t count); /* if it exists, and can */
void file_put(const char *path, const void *bytes, size_t count);    /* makes it, if it can */

/* Does nothing if `path` exists or is being made, or if the original is over `most_bytes`. */
void file_copy(const char *original, const char *path, long most_bytes);

/* A symbolic link keeps a short text where no file could: it needs no room for data. */
long link_create(const char *path, const char *text);

/* Follows symbolic links, so that the file is replaced and not the link. Frees `path`, and returns
 * a new text. A link to a pipe or a device is not followed. */
char *file_behind_links(char *path);

/* Whether files can be made in this folder: 0, or a failure. */
long folder_check(const char *folder);

/* Locks the folder, waiting for other runs. Returns a failure, or a descriptor that holds the lock
 * until it is closed, as it is by an exec. */
long folder_lock(const char *folder);

/* Calls `visit` with each name in the folder. */
void folder_list(const char *folder, void (*visit)(void *user, const char *name), void *user);

#endif
