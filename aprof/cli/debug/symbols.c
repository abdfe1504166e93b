/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/debug/symbols.h"

#include <libiberty/demangle.h>
#include <string.h>

static int symbol_order(const void *first, const void *second)
{
    const Symbol *a = first, *b = second;
    int order = compare_numbers(a->address, b->address);
    order = order ? order : compare_numbers(strcspn(b->name, "@"), strcspn(a->name, "@"));
    return order ? order : strcmp(b->name, a->name);
}

Symbols symbols_read(const ElfFile *file)
{
    Symbols symbols = {0};
    Elf_Scn *section = elf_file_section(file, ".symtab");
    GElf_Shdr header;
    Elf_Data *data = gelf_getshdr(section, &header) ? elf_getdata(section, NULL) : NULL;
    GElf_Sym entry;
    for (int i = 0; data && gelf_getsym(data, i, &entry); i++) {
        int type = GELF_ST_TYPE(entry.st_info);
        const char *name = type == STT_FUNC || type == STT_GNU_IFUNC
                               ? elf_strptr(file->elf, header.sh_link, entry.st_name)
                               : NULL;
        if (name && *name && entry.st_shndx != SHN_UNDEF && entry.st_size)
            LIST_PUSH(symbols, (Symbol){name, entry.st_value, entry.st_size});
    }
    LIST_SORT(symbols, symbol_order);
    return symbols;
}

const Symbol *symbol_holding(const Symbols *symbols, uint64_t address)
{
    size_t before = LIST_COUNT_UP_TO(*symbols, address, address);
    const Symbol *symbol = before ? &symbols->at[before - 1] : NULL;
    return symbol && address - symbol->address < symbol->size ? symbol : NULL;
}

char *symbol_name(const Symbol *symbol, char **mangled)
{
    size_t length = strstr(symbol->name, "@GLIBC") ? strcspn(symbol->name, "@") : SIZE_MAX;
    char *plain = g_strndup(symbol->name, MIN(length, strlen(symbol->name)));
    char *demangled = cplus_demangle(plain, DMGL_ANSI | DMGL_PARAMS);
    *mangled = demangled ? plain : NULL;
    return demangled ? demangled : plain;
}
