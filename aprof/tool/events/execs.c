/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/events/execs.h"

#include "tool/arch/arch.h"
#include "tool/code/catalog.h"
#include "tool/code/image.h"
#include "tool/output/files.h"
#include "tool/output/logs.h"

#include <elf.h>

enum { MOST_INTERPRETERS = 4, LONGEST_FIRST_LINE = 256 }; /* as the kernel has them */

static char tool_path[VKI_PATH_MAX];
static Bool traces_children; /* as the user chose */
static bool has_written;

void execs_start(void)
{
    VG_(readlink)("/proc/self/exe", tool_path, sizeof tool_path - 1);
    traces_children = VG_(clo_trace_children);
}

static bool can_open(const char *path)
{
    Int fd = VG_(fd_open)(path, VKI_O_RDONLY, 0);
    if (fd >= 0)
        VG_(close)(fd);
    return fd >= 0;
}

/* The tool's code comes first in its memory, and its variables last. */
static bool lies_over_valgrind(int fd, const Elf64_Ehdr *header)
{
    Elf64_Phdr load;
    for (size_t i = 0; header->e_type == ET_EXEC && i < header->e_phnum; i++)
        if (core_syscall(__NR_pread64, fd, (UWord)&load, sizeof load,
                         header->e_phoff + i * sizeof load) == sizeof load &&
            load.p_type == PT_LOAD && load.p_vaddr < (uintptr_t)tool_path &&
            load.p_vaddr + load.p_memsz > VG_(am_find_nsegment)((Addr)execs_start)->start)
            return true;
    return false;
}

/* Why Valgrind cannot run this file, or NULL if it can. */
static const char *obstacle_in(const char *path, int interpreters)
{
    struct vg_stat status, launcher;
    if (sr_isError(VG_(stat)(path, &status)) || !VKI_S_ISREG(status.mode))
        return NULL;
    if (status.mode & (VKI_S_ISUID | VKI_S_ISGID) ||
        core_syscall(__NR_getxattr, (UWord)path, (UWord) "security.capability", 0, 0) >= 0)
        return "it is setuid or setgid, or has capabilities";
    if (!sr_isError(VG_(stat)(VG_(name_of_launcher), &launcher)) && launcher.dev == status.dev &&
        launcher.ino == status.ino)
        return "it is Valgrind itself";
    Int fd = VG_(fd_open)(path, VKI_O_RDONLY, 0);
    if (fd < 0)
        return "it may be run but not read";
    union {
        Elf64_Ehdr elf;
        char line[LONGEST_FIRST_LINE + 1];
    } head = {.line = ""};
    VG_(read)(fd, &head, LONGEST_FIRST_LINE);
    bool is_elf = !VG_(memcmp)(head.line, ELFMAG, SELFMAG);
    const char *obstacle =
        !is_elf ? NULL
        : head.elf.e_ident[EI_CLASS] != ELFCLASS64 || head.elf.e_machine != ARCH_ELF_MACHINE
            ? "it is 32-bit, or for another processor"
        : lies_over_valgrind(fd, &head.elf) ? "it is linked at Valgrind's own address"
                                            : debug_info_obstacle(fd);
    VG_(close)(fd);
    if (!VG_STREQN(2, head.line, "#!") || interpreters == MOST_INTERPRETERS)
        return obstacle;
    char *interpreter = head.line + VG_(strspn)(head.line + 2, " \t") + 2;
    interpreter[VG_(strcspn)(interpreter, " \t\n")] = '\0';
    return obstacle_in(interpreter, interpreters + 1);
}

/* `prefix` is the variable's name and "=". NULL if it is unset or empty. */
static const char *value_in(uint64_t environment, const char *prefix)
{
    size_t length = VG_(strlen)(prefix);
    for (const char **each = (const char **)environment;
         guest_bytes_exist((uintptr_t)each, sizeof *each) && *each; each++)
        if (guest_text_bytes((uintptr_t)*each) > length + 1 && VG_STREQN(length, *each, prefix))
            return *each + length;
    return NULL;
}

/* Why a new Valgrind could not start, or NULL if it can. */
static const char *obstacle_here(uint64_t environment)
{
    if (!can_open(VG_(name_of_launcher)) || !can_open(tool_path) || !can_open("/proc/self/maps"))
        return "Valgrind or /proc is out of its reach, as after chroot or setuid";
    if (value_in(environment, "LD_TRACE_LOADED_OBJECTS="))
        return "ldd only lists its libraries";
    const char *temporary = value_in(environment, "TMPDIR=");
    return folder_check(temporary ? temporary : "/tmp") ? "Valgrind cannot write in its TMPDIR"
                                                        : NULL;
}

/* The caller frees it. */
static char *path_from(int folder, const char *name)
{
    if (folder == VKI_AT_FDCWD || *name == '/')
        return text_format("%s", name);
    char *link = text_format("/proc/self/fd/%d", folder), target[VKI_PATH_MAX] = "";
    VG_(readlink)(link, target, sizeof target - 1);
    host_free(link);
    return text_format("%s%s%s", target, *name ? "/" : "", name);
}

void exec_before(int folder, uint64_t path, uint64_t arguments, uint64_t environment)
{
    enum { EXECUTABLE = 1 }; /* X_OK */
    VG_(clo_trace_children) = traces_children;
    /* A search of PATH execs many names that do not exist. Writing for each would be slow. */
    if (!guest_text_bytes(path) ||
        (*(const char *)path && core_syscall(__NR_faccessat, folder, path, EXECUTABLE, 0)))
        return;
    char *file = path_from(folder, (const char *)path);
    const char **words = (const char **)arguments;
    bool is_traced = VG_(should_we_trace_this_child)(
        file, guest_bytes_exist(arguments, sizeof *words) && *words ? words : NULL);
    const char *obstacle = is_traced ? obstacle_in(file, 0) : NULL;
    obstacle = obstacle || !is_traced ? obstacle : obstacle_here(environment);
    if (obstacle) {
        VG_(clo_trace_children) = False;
        catalog_warn(WARNING_UNPROFILED, text_format("%s ran unprofiled: %s.", file, obstacle));
    }
    host_free(file);
    logs_write_before_exec(is_traced && !obstacle);
    has_written = true;
}

void exec_failed(void)
{
    VG_(clo_trace_children) = traces_children;
    if (has_written)
        logs_exec_failed();
    has_written = false;
}
