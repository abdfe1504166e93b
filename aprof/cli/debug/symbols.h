/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The functions in an ELF file's full table of symbols. */
#ifndef APROF_CLI_DEBUG_SYMBOLS_H
#define APROF_CLI_DEBUG_SYMBOLS_H

#include "base/list.h"
#include "cli/debug/elf_file.h"

typedef struct {
    const char *name; /* it lasts as long as the file is open */
    uint64_t address, size;
} Symbol;

typedef LIST(Symbol) Symbols;

/* In order of address. Of several names for one, the last is the one that Valgrind would give. */
Symbols symbols_read(const ElfFile *file);

const Symbol *symbol_holding(const Symbols *symbols, uint64_t address); /* or NULL */

/* As the tool has it: without glibc's version, and demangled. The caller frees both; `*mangled` is
 * NULL if it is the same. */
char *symbol_name(const Symbol *symbol, char **mangled);

#endif
