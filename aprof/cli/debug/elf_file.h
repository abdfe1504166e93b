/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An ELF file that is open for reading, and which build it is. */
#ifndef APROF_CLI_DEBUG_ELF_FILE_H
#define APROF_CLI_DEBUG_ELF_FILE_H

#include <gelf.h>
#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int fd;
    Elf *elf;
    char *build;         /* as Routine.build */
    bool has_build_id;   /* else `build` goes by its size and time */
    int64_t modified;    /* in seconds since 1970 */
    GPtrArray *unpacked; /* memory that its sections now point into */
} ElfFile;

/* NULL unless it is a regular file in ELF. */
ElfFile *elf_file_open(const char *path);
void elf_file_close(ElfFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ElfFile, elf_file_close)

const char *elf_section_name(const ElfFile *file, const GElf_Shdr *header); /* or NULL */

/* NULL if it has no such section, or only its header. */
Elf_Scn *elf_file_section(const ElfFile *file, const char *name);
Elf_Scn *elf_file_lines(const ElfFile *file); /* .debug_line, under either of its names */

uint32_t elf_file_checksum(const ElfFile *file); /* as a .gnu_debuglink gives it */

char *build_of_id(const void *id, size_t bytes); /* the caller frees it */

#endif
