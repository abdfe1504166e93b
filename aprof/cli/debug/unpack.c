/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/debug/unpack.h"

#include <libdeflate.h>
#include <zstd.h>

enum { BY_ZSTD = 2 }; /* ELFCOMPRESS_ZSTD */

static bool decompress(unsigned method, const void *from, size_t bytes, void *to, size_t room)
{
    if (method == BY_ZSTD)
        return ZSTD_decompress(to, room, from, bytes) == room;
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    bool is_done =
        inflater && libdeflate_zlib_decompress(inflater, from, bytes, to, room, NULL) == 0;
    libdeflate_free_decompressor(inflater);
    return is_done;
}

static bool is_needed(const char *name)
{
    return name && g_str_has_prefix(name, ".debug_") && !g_str_has_prefix(name, ".debug_loc") &&
           !g_str_has_prefix(name, ".debug_mac") && !g_str_equal(name, ".debug_frame");
}

static bool unpack_section(ElfFile *file, Elf_Scn *section)
{
    GElf_Chdr header;
    Elf_Data *data = gelf_getchdr(section, &header) ? elf_getdata(section, NULL) : NULL;
    void *plain = data ? g_try_malloc(header.ch_size) : NULL;
    g_ptr_array_add(file->unpacked, plain);
    size_t skipped = gelf_fsize(file->elf, ELF_T_CHDR, 1, EV_CURRENT);
    if (!plain || !decompress(header.ch_type, (char *)data->d_buf + skipped, data->d_size - skipped,
                              plain, header.ch_size))
        return false;
    *data = (Elf_Data){plain, ELF_T_BYTE, data->d_version, header.ch_size, .d_align = 1};
    return true;
}

Dwarf *unpack_dwarf(ElfFile *file)
{
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section));) {
        if (!gelf_getshdr(section, &header) || !(header.sh_flags & SHF_COMPRESSED))
            continue;
        if (!is_needed(elf_section_name(file, &header)) || !unpack_section(file, section))
            header.sh_type = SHT_NOBITS;
        header.sh_flags &= ~(GElf_Xword)SHF_COMPRESSED;
        gelf_update_shdr(section, &header);
    }
    return dwarf_begin_elf(file->elf, DWARF_C_READ, NULL);
}
