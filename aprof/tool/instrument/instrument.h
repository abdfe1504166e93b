/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Adds the tool's code to each block that Valgrind translates: a probe for each planned memory
 * access, the counting of cost and of loops' rounds, and a call of control/calls.h wherever control
 * may leave the routine. */
#ifndef APROF_TOOL_INSTRUMENT_INSTRUMENT_H
#define APROF_TOOL_INSTRUMENT_INSTRUMENT_H

#include "tool/core/core.h"

IRSB *instrument(VgCallbackClosure *closure, IRSB *in, const VexGuestLayout *layout,
                 const VexGuestExtents *extents, const VexArchInfo *host, IRType guest_word,
                 IRType host_word);

#endif
