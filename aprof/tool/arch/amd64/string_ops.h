/* SPDX-License-Identifier: GPL-2.0-or-later */
/* amd64's string instructions with a `rep` prefix, such as `rep movsb`: decoding one, and running
 * the rest of one on the real processor. rep.c instruments them. */
#ifndef APROF_TOOL_ARCH_AMD64_STRING_OPS_H
#define APROF_TOOL_ARCH_AMD64_STRING_OPS_H

#include "engine/access.h"
#include "tool/core/core.h"

typedef struct {
    unsigned element_bytes;
    bool reads_source;
    AccessKind destination; /* 0 if it has none */
    uint64_t address_mask;
} StringOperation;

/* False if the instruction is anything else. */
bool string_decode(uint64_t address, size_t length, StringOperation *operation);

/* Has the processor itself do the rest of a long copy or fill, which VEX does some twenty times
 * slower. `guest` is the guest state. Adds the elements to `done`. It does nothing, and returns
 * false, where the guest's memory is not all mapped. */
bool string_finish(const StringOperation *operation, void *guest, uint64_t *done);

/* Tells VEX which registers a helper that calls string_finish() may change. */
void string_declare_effects(IRDirty *effects);

/* The offsets of RSI, RDI and the direction flag in the guest state. VEX keeps that flag as 1 or
 * -1. */
extern const Int string_source_offset, string_destination_offset, string_direction_offset;

#endif
