/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/output/files.h"

#include "tool/output/held_folder.h"

typedef struct {
    long fd;
    long error;
} Stream;

static bool write_bytes(void *sink, const char *bytes, size_t count)
{
    Stream *stream = sink;
    while (count) {
        long written = core_syscall(__NR_write, stream->fd, (UWord)bytes, count, 0);
        if (written == -VKI_EINTR)
            continue;
        if (written <= 0) {
            stream->error = written ? written : -VKI_ENOSPC;
            return false;
        }
        bytes += written;
        count -= written;
    }
    return true;
}

static long read_bytes(void *source, char *buffer, size_t room)
{
    return core_syscall(__NR_read, ((Stream *)source)->fd, (UWord)buffer, room, 0);
}

static long open_file(const char *path, int flags)
{
    PathAt at = path_at(path);
    return core_syscall(__NR_openat, at.folder, at.name, flags, 0666);
}

/* 0 if there is no such file. */
static unsigned mode_of(const char *path)
{
    PathAt at = path_at(path);
    struct vki_stat status;
    return core_syscall(__NR_newfstatat, at.folder, at.name, (UWord)&status, 0) ? 0
                                                                                : status.st_mode;
}

void file_remove(const char *path)
{
    PathAt at = path_at(path);
    core_syscall(__NR_unlinkat, at.folder, at.name, 0, 0);
}

static void write_if_possible(const char *path, int flags, const void *bytes, size_t count)
{
    Stream stream = {.fd = open_file(path, VKI_O_WRONLY | flags)};
    if (stream.fd < 0)
        return;
    if (!write_bytes(&stream, bytes, count))
        core_drop_signal_of(stream.error);
    VG_(close)((Int)stream.fd);
}

void file_append(const char *path, const void *bytes, size_t count)
{
    write_if_possible(path, VKI_O_APPEND, bytes, count);
}

void file_put(const char *path, const void *bytes, size_t count)
{
    write_if_possible(path, VKI_O_CREAT | VKI_O_TRUNC, bytes, count);
}

long link_create(const char *path, const char *text)
{
    PathAt at = path_at(path);
    return core_syscall(__NR_symlinkat, (UWord)text, at.folder, at.name, 0);
}

/* Some file systems tell of a full disk only on a sync or a close. */
static long write_and_close(long fd, const Profile *profile, bool sync)
{
    Stream stream = {.fd = fd};
    if (profile_write(profile, write_bytes, &stream) && sync)
        stream.error = core_syscall(__NR_fsync, fd, 0, 0, 0);
    long closed = core_syscall(__NR_close, fd, 0, 0, 0);
    return stream.error ? stream.error : closed;
}

static long move_into_place(long error, char *temporary, const char *path)
{
    PathAt from = path_at(temporary), to = path_at(path);
    if (!error)
        error = core_syscall(__NR_renameat, from.folder, from.name, to.folder, to.name);
    if (error)
        file_remove(temporary);
    host_free(temporary);
    return error;
}

bool file_exists(const char *path)
{
    return mode_of(path);
}

bool file_is_special(const char *path)
{
    unsigned mode = mode_of(path);
    return mode && !VKI_S_ISREG(mode);
}

bool file_is_folder(const char *path)
{
    return VKI_S_ISDIR(mode_of(path));
}

bool file_may_replace(const char *path)
{
    if (!VKI_S_ISREG(mode_of(path)))
        return true;
    Stream stream = {.fd = open_file(path, VKI_O_RDONLY)};
    bool may = stream.fd >= 0 && profile_may_replace(read_bytes, &stream);
    if (stream.fd >= 0)
        VG_(close)((Int)stream.fd);
    return may;
}

char *file_behind_links(char *path)
{
    enum { MOST_LINKS = 40 }; /* as the kernel has it */
    if (file_is_special(path))
        return path;
    char target[VKI_PATH_MAX];
    for (int links = 0; links < MOST_LINKS; links++) {
        SSizeT length = VG_(readlink)(path, target, sizeof target - 1);
        if (length <= 0)
            break;
        target[length] = '\0';
        char *next = *target == '/' ? text_format("%s", target)
                                    : text_format("%s/%s", VG_(dirname)(path), target);
        host_free(path);
        path = next;
    }
    return path;
}

/* The temporary file is the claim on the name: only one process can make it. */
long file_create(const char *path, const Profile *profile)
{
    char *temporary = text_format("%s.tmp", path);
    long fd = open_file(temporary, VKI_O_WRONLY | VKI_O_CREAT | VKI_O_EXCL);
    if (fd < 0) {
        host_free(temporary);
        return fd;
    }
    if (file_exists(path)) {
        VG_(close)((Int)fd);
        return move_into_place(-VKI_EEXIST, temporary, path);
    }
    return move_into_place(write_and_close(fd, profile, false), temporary, path);
}

long file_replace(const char *path, const Profile *profile)
{
    bool exists = file_exists(path);
    if (file_is_special(path)) { /* a pipe or a device is written, not replaced */
        long fd = open_file(path, VKI_O_WRONLY);
        return fd < 0 ? fd : write_and_close(fd, profile, false);
    }
    char *temporary = text_format("%s.%d.tmp", path, VG_(getpid)());
    long fd = open_file(temporary, VKI_O_WRONLY | VKI_O_CREAT | VKI_O_TRUNC);
    return move_into_place(fd < 0 ? fd : write_and_close(fd, profile, exists), temporary, path);
}

void file_copy(const char *original, const char *path, long most_bytes)
{
    long from = file_exists(path) ? -1 : open_file(original, VKI_O_RDONLY);
    if (from < 0)
        return;
    long bytes = VG_(fsize)((Int)from);
    char *temporary = text_format("%s.tmp", path);
    long to =
        bytes > most_bytes ? -1 : open_file(temporary, VKI_O_WRONLY | VKI_O_CREAT | VKI_O_EXCL);
    if (to >= 0) {
        long sent = 0;
        while (bytes > 0 && (sent = core_syscall(__NR_sendfile, to, from, 0, bytes)) > 0)
            bytes -= sent;
        core_drop_signal_of(sent);
        long closed = core_syscall(__NR_close, to, 0, 0, 0);
        move_into_place(bytes ? -VKI_EIO : closed, temporary, path);
    } else {
        host_free(temporary);
    }
    VG_(close)((Int)from);
}

int file_reserve(const char *path)
{
    long fd = open_file(path, VKI_O_WRONLY);
    return fd < 0 ? 0 : VG_(safe_fd)((Int)fd);
}

long file_rewrite(int fd, const Profile *profile)
{
    Stream stream = {.fd = fd, .error = core_syscall(__NR_ftruncate, fd, 0, 0, 0)};
    VG_(lseek)(fd, 0, VKI_SEEK_SET);
    if (!stream.error && profile_write(profile, write_bytes, &stream))
        stream.error = core_syscall(__NR_fsync, fd, 0, 0, 0);
    if (stream.error)
        core_syscall(__NR_ftruncate, fd, 0, 0, 0);
    return stream.error;
}

Profile *file_read(const char *path, ReadError *error)
{
    Stream stream = {.fd = open_file(path, VKI_O_RDONLY)};
    if (stream.fd < 0) {
        *error = (ReadError){.line = 1, .cause = VG_(strerror)(-stream.fd)};
        return NULL;
    }
    Profile *profile = profile_new();
    bool read = profile_read(profile, read_bytes, &stream, error);
    VG_(close)((Int)stream.fd);
    if (!read) {
        profile_free(profile);
        return NULL;
    }
    profile_normalize(profile);
    return profile;
}

/* Permissions do not tell of a read-only or special file system, so this tries it. */
long folder_check(const char *folder)
{
    char *trial = text_format("%s/.aprof.%d.tmp", folder, VG_(getpid)());
    long fd = open_file(trial, VKI_O_WRONLY | VKI_O_CREAT);
    if (fd >= 0) {
        VG_(close)((Int)fd);
        file_remove(trial);
    }
    host_free(trial);
    return fd < 0 ? fd : 0;
}

long folder_lock(const char *folder)
{
    enum { EXCLUSIVE = 2 }; /* LOCK_EX */
    long fd = open_file(folder, VKI_O_RDONLY);
    if (fd < 0)
        return fd;
    fd = VG_(safe_fd)((Int)fd);
    long error;
    do
        error = core_syscall(__NR_flock, fd, EXCLUSIVE, 0, 0);
    while (error == -VKI_EINTR);
    if (error)
        VG_(close)((Int)fd);
    return error ? error : fd;
}

void folder_list(const char *folder, void (*visit)(void *user, const char *name), void *user)
{
    long fd = open_file(folder, VKI_O_RDONLY);
    if (fd < 0)
        return;
    struct vki_dirent64 entries[16];
    for (Int bytes; (bytes = VG_(getdents64)((Int)fd, entries, sizeof entries)) > 0;) {
        for (Int at = 0; at < bytes;) {
            const struct vki_dirent64 *entry = (const void *)((const char *)entries + at);
            visit(user, entry->d_name);
            at += entry->d_reclen;
        }
    }
    VG_(close)((Int)fd);
}
