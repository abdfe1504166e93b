/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Decompresses a file's debug sections before libdw sees them. libdw would take three times as
 * long, also for those that lines do not need, and its older versions lack zstd. */
#ifndef APROF_CLI_DEBUG_UNPACK_H
#define APROF_CLI_DEBUG_UNPACK_H

#include "cli/debug/elf_file.h"

#include <elfutils/libdw.h>

/* NULL if it has none that can be read. End it before the file is closed. */
Dwarf *unpack_dwarf(ElfFile *file);

#endif
