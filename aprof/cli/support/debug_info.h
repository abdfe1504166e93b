/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Source lines and inlined functions for addresses in ELF files, from their debug information or
 * that of their debug packages. */
#ifndef APROF_CLI_SUPPORT_DEBUG_INFO_H
#define APROF_CLI_SUPPORT_DEBUG_INFO_H

#include "analysis/import/import.h"

typedef struct DebugInfo DebugInfo;

/* A file that changed after `recorded`, in seconds since 1970, is taken for another build. */
DebugInfo *debug_info_new(int64_t recorded);
void debug_info_free(DebugInfo *info);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DebugInfo, debug_info_free)

/* As Import.look_up. The result lasts as long as `info`. */
const StackFrames *debug_info_frames(DebugInfo *info, const CodePoint *point);

#endif
