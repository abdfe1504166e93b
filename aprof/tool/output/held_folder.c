/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/output/held_folder.h"

#include "tool/core/options.h"

static char *name;
static Int held = -1;

void held_folder_start(const char *folder)
{
    name = text_format("%s", folder);
    struct vg_stat status;
    if (options.held_folder && !VG_(fstat)(options.held_folder, &status) &&
        VKI_S_ISDIR(status.mode))
        held = VG_(safe_fd)(options.held_folder);
}

void held_folder_take(void)
{
    Int fd = held < 0 ? VG_(fd_open)(name, VKI_O_RDONLY, 0) : -1;
    if (fd < 0)
        return;
    held = VG_(safe_fd)(fd);
    if (VG_(clo_vgdb))
        VG_(gdbserver)(0); /* removes its pipes, while it still can */
    VG_(clo_vgdb) = 0;
    VG_(disable_vgdb_poll)();
}

void held_folder_pass_on(bool passed)
{
    if (held < 0)
        return;
    char number[16];
    VG_(sprintf)(number, "%d", held);
    options_pass_on("--held-folder", number);
    options_pass_on("--vgdb", "no");
    core_syscall(__NR_fcntl, held, VKI_F_SETFD, passed ? 0 : VKI_FD_CLOEXEC, 0);
}

/* The core's own hook, which runs next, makes new pipes if children are traced. An exec restores
 * the option. */
void held_folder_inherit(void)
{
    if (held >= 0)
        VG_(clo_trace_children) = False;
}

PathAt path_at(const char *path)
{
    size_t length = held < 0 ? 0 : VG_(strlen)(name);
    if (!length || !VG_STREQN(length, path, name) || (path[length] && path[length] != '/'))
        return (PathAt){VKI_AT_FDCWD, (UWord)path};
    const char *rest = path + length + VG_(strspn)(path + length, "/");
    return (PathAt){held, (UWord)(*rest ? rest : ".")};
}
