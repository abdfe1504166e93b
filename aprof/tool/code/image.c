/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/code/image.h"

#include "tool/core/options.h"

#include <elf.h>

enum { MAX_TABLE_BYTES = 64 << 20 }; /* a larger header table is a damaged file */

/* The bytes, followed by a NUL, or NULL. */
static void *read_part(int fd, uint64_t offset, uint64_t bytes)
{
    if (bytes > MAX_TABLE_BYTES)
        return NULL;
    void *part = host_alloc(bytes + 1);
    if (core_syscall(__NR_pread64, fd, (UWord)part, bytes, offset) == (long)bytes)
        return part;
    host_free(part);
    return NULL;
}

static char *in_hex(const uint8_t *bytes, size_t count)
{
    char *text = host_alloc(2 * count + 1);
    for (size_t i = 0; i < count; i++)
        VG_(sprintf)(text + 2 * i, "%02x", bytes[i]);
    return text;
}

static char *build_id_in(int fd, const Elf64_Phdr *segment)
{
    enum { LONGEST_ID = 64 };
    uint8_t *notes = read_part(fd, segment->p_offset, segment->p_filesz);
    uint64_t step = segment->p_align == sizeof step ? sizeof step : sizeof(Elf64_Word);
    char *id = NULL;
    for (uint64_t at = 0; notes && !id && at + sizeof(Elf64_Nhdr) <= segment->p_filesz;) {
        const Elf64_Nhdr *note = (const void *)(notes + at);
        uint64_t body = VG_ROUNDUP(at + sizeof *note + note->n_namesz, step);
        at = VG_ROUNDUP(body + note->n_descsz, step);
        if (body + note->n_descsz <= segment->p_filesz && note->n_type == NT_GNU_BUILD_ID &&
            VG_STREQ((const char *)(note + 1), ELF_NOTE_GNU) && note->n_descsz - 1 < LONGEST_ID)
            id = in_hex(notes + body, note->n_descsz);
    }
    host_free(notes);
    return id;
}

static bool find_code(Image *image, int fd, const Elf64_Ehdr *header, uint64_t file_offset,
                      uint64_t address)
{
    Elf64_Phdr *loads = read_part(fd, header->e_phoff, header->e_phnum * sizeof *loads);
    bool found = false;
    for (size_t i = 0; loads && !found && i < header->e_phnum; i++) {
        uint64_t within = file_offset - loads[i].p_offset;
        found = loads[i].p_type == PT_LOAD && within < loads[i].p_filesz;
        if (found) {
            image->code = (Range){address - within, address - within + loads[i].p_filesz};
            image->bias = image->code.start - loads[i].p_vaddr;
        }
    }
    for (size_t i = 0; found && !image->build && i < header->e_phnum; i++)
        if (loads[i].p_type == PT_NOTE)
            image->build = build_id_in(fd, &loads[i]);
    struct vg_stat file;
    if (found && !image->build && !VG_(fstat)(fd, &file))
        image->build = text_format("%lld-%llu-%llu", file.size, file.mtime, file.mtime_nsec);
    host_free(loads);
    return found;
}

static void find_sections(Image *image, int fd, const Elf64_Ehdr *header)
{
    if (header->e_shstrndx >= header->e_shnum)
        return;
    Elf64_Shdr *sections = read_part(fd, header->e_shoff, header->e_shnum * sizeof *sections);
    const Elf64_Shdr *table = sections ? &sections[header->e_shstrndx] : NULL;
    char *names = table ? read_part(fd, table->sh_offset, table->sh_size) : NULL;
    for (size_t i = 0; names && i < header->e_shnum; i++) {
        const char *name = sections[i].sh_name < table->sh_size ? names + sections[i].sh_name : "";
        uint64_t start = sections[i].sh_addr + image->bias;
        Range range = {start, start + sections[i].sh_size};
        if (VG_STREQ(name, ".plt") || VG_STREQN(5, name, ".plt.") || VG_STREQ(name, ".iplt"))
            LIST_PUSH(image->stubs, range);
        else if (VG_STREQ(name, ".eh_frame"))
            image->unwind_table = range;
        else if (VG_STREQ(name, ".debug_info") && !(sections[i].sh_flags & SHF_COMPRESSED))
            image->debug_info = sections[i].sh_offset;
        image->is_of_go |= VG_STREQ(name, ".go.buildinfo");
        image->has_lines |= VG_STREQ(name, ".debug_line") || VG_STREQ(name, ".zdebug_line");
        image->has_symbols |= sections[i].sh_type == SHT_SYMTAB;
    }
    host_free(names);
    host_free(sections);
}

void image_read(Image *image, const NSegment *mapping, uint64_t address)
{
    *image = (Image){.code = {mapping->start, mapping->end + 1}};
    const char *path = mapping->kind == SkFileC ? VG_(am_get_filename)(mapping) : NULL;
    if (!path)
        return;
    image->bias = mapping->start - mapping->offset;
    int fd = VG_(fd_open)(path, VKI_O_RDONLY, 0);
    if (fd < 0)
        return;
    Elf64_Ehdr *header = read_part(fd, 0, sizeof *header);
    if (header && !VG_(memcmp)(header->e_ident, ELFMAG, SELFMAG) &&
        find_code(image, fd, header, address - image->bias, address))
        find_sections(image, fd, header);
    host_free(header);
    VG_(close)(fd);
}

void image_free(Image *image)
{
    LIST_FREE(image->stubs);
    LIST_FREE(image->functions);
    host_free(image->build);
    image->build = NULL;
}

const char *debug_info_obstacle(int fd)
{
    enum { SKELETON = 4 }; /* DW_UT_skeleton: the rest of the unit is in another file */
    if (options.defer_lines)
        return NULL;
    Image image = {0};
    Elf64_Ehdr *header = read_part(fd, 0, sizeof *header);
    if (header && !VG_(memcmp)(header->e_ident, ELFMAG, SELFMAG))
        find_sections(&image, fd, header);
    host_free(header);
    image_free(&image);
    struct {
        uint32_t length;
        uint16_t version;
        uint8_t kind;
    } first = {0};
    if (image.debug_info)
        core_syscall(__NR_pread64, fd, (UWord)&first, sizeof first, image.debug_info);
    if (first.length == UINT32_MAX)
        return "Valgrind cannot read -gdwarf64, so build without it";
    return !CORE_READS_SPLIT_DWARF_5 && first.version == 5 && first.kind == SKELETON
               ? "this Valgrind cannot read -gsplit-dwarf in DWARF 5, so build without it, or add "
                 "-gdwarf-4"
               : NULL;
}

static int by_start(const void *a, const void *b)
{
    return compare_numbers(((const Range *)a)->start, ((const Range *)b)->start);
}

/* The head of a record in .eh_frame, as compilers and linkers write it: with 32-bit fields, and
 * the start relative to its own address. A range that falls outside the code was something else. */
typedef struct __attribute__((packed)) {
    uint32_t length; /* of the rest */
    uint32_t common; /* 0 in a record that describes no function */
    int32_t start;
    uint32_t bytes;
} UnwindRecord;

const Ranges *image_functions(Image *image)
{
    Range table = image->unwind_table;
    image->unwind_table = (Range){0};
    if (table.start == table.end || !guest_bytes_exist(table.start, table.end - table.start))
        return &image->functions;
    for (uint64_t at = table.start; at + sizeof(UnwindRecord) <= table.end;) {
        const UnwindRecord *record = (const UnwindRecord *)at;
        uint64_t start = at + offsetof(UnwindRecord, start) + record->start;
        if (record->length && record->common && record->bytes && range_has(image->code, start) &&
            record->bytes <= image->code.end - start)
            LIST_PUSH(image->functions, (Range){start, start + record->bytes});
        at += sizeof record->length + record->length;
    }
    LIST_SORT(image->functions, by_start);
    return &image->functions;
}
