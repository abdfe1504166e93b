/* All that the tool knows of the instruction set. A port to another one rewrites arch.c. */
#ifndef APROF_TOOL_ARCH_ARCH_H
#define APROF_TOOL_ARCH_ARCH_H

#include "engine/access.h"
#include "tool/core/core.h"

/* The bytes that a call pushes and a return pops. */
enum { RETURN_ADDRESS_BYTES = sizeof(Addr) };

/* One instruction that repeats over an array or two, such as `rep movsb`. */
typedef struct {
    unsigned element_bytes;
    bool reads_source;
    AccessKind destination; /* 0 if it has none */
    uint64_t address_mask;
} StringOperation;

bool arch_string_operation(uint64_t address, size_t length, StringOperation *operation);

/* Has the processor itself do the rest of a long copy or fill, which VEX does some twenty times
 * slower. Returns the number of elements done, which is 0 where the guest's memory would
 * fault. `guest` is the guest state, and `effects` is told what of it may change. */
uint64_t arch_finish_string(const StringOperation *operation, void *guest);
void arch_declare_string_effects(IRDirty *effects);

/* Offsets in the guest state. The direction of a string operation is 1 or -1. */
extern const Int arch_source_offset, arch_destination_offset, arch_direction_offset;

/* Whether the calling convention lets a routine begin with this stack pointer. */
bool arch_fits_entry(uint64_t sp);

#endif
