/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/debug/elf_file.h"

#include <elfutils/libdwelf.h>
#include <fcntl.h>
#include <libdeflate.h>
#include <sys/stat.h>
#include <unistd.h>

char *build_of_id(const void *id, size_t bytes)
{
    GString *build = g_string_new(NULL);
    for (size_t i = 0; i < bytes; i++)
        g_string_append_printf(build, "%02x", ((const uint8_t *)id)[i]);
    return g_string_free(build, FALSE);
}

ElfFile *elf_file_open(const char *path)
{
    struct stat status;
    int fd =
        stat(path, &status) == 0 && S_ISREG(status.st_mode) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (fd < 0)
        return NULL;
    elf_version(EV_CURRENT);
    ElfFile *file = g_new(ElfFile, 1);
    *file = (ElfFile){fd, elf_begin(fd, ELF_C_READ_MMAP_PRIVATE, NULL), .modified = status.st_mtime,
                      .unpacked = g_ptr_array_new_with_free_func(g_free)};
    if (elf_kind(file->elf) != ELF_K_ELF) {
        elf_file_close(file);
        return NULL;
    }
    const void *id;
    ssize_t bytes = dwelf_elf_gnu_build_id(file->elf, &id);
    file->has_build_id = bytes > 0;
    file->build = file->has_build_id ? build_of_id(id, bytes)
                                     : g_strdup_printf("%ld-%lu-%ld", status.st_size,
                                                       status.st_mtime, status.st_mtim.tv_nsec);
    return file;
}

void elf_file_close(ElfFile *file)
{
    if (!file)
        return;
    elf_end(file->elf);
    close(file->fd);
    g_ptr_array_unref(file->unpacked);
    g_free(file->build);
    g_free(file);
}

const char *elf_section_name(const ElfFile *file, const GElf_Shdr *header)
{
    size_t names = 0;
    elf_getshdrstrndx(file->elf, &names);
    return elf_strptr(file->elf, names, header->sh_name);
}

Elf_Scn *elf_file_section(const ElfFile *file, const char *name)
{
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section));)
        if (gelf_getshdr(section, &header) && header.sh_type != SHT_NOBITS &&
            !g_strcmp0(elf_section_name(file, &header), name))
            return section;
    return NULL;
}

Elf_Scn *elf_file_lines(const ElfFile *file)
{
    Elf_Scn *section = elf_file_section(file, ".debug_line");
    return section ? section : elf_file_section(file, ".zdebug_line");
}

uint32_t elf_file_checksum(const ElfFile *file)
{
    size_t bytes = 0;
    const char *contents = elf_rawfile(file->elf, &bytes);
    return libdeflate_crc32(0, contents, bytes);
}
