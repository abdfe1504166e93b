/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/arch/amd64/string_ops.h"

#include "libvex_guest_amd64.h"

const Int string_source_offset = offsetof(VexGuestAMD64State, guest_RSI);
const Int string_destination_offset = offsetof(VexGuestAMD64State, guest_RDI);
const Int string_direction_offset = offsetof(VexGuestAMD64State, guest_DFLAG);

enum { OPERAND_SIZE = 0x66, ADDRESS_SIZE = 0x67, REPNE = 0xf2, REP = 0xf3, REX = 0x40, REX_W = 8 };
enum { MOVS = 0xa4, CMPS = 0xa6, STOS = 0xaa, LODS = 0xac, SCAS = 0xae }; /* of bytes; +1: wider */

static bool is_segment_prefix(uint8_t byte)
{
    return byte == 0x26 || byte == 0x2e || byte == 0x36 || byte == 0x3e;
}

bool string_decode(uint64_t address, size_t length, StringOperation *operation)
{
    const uint8_t *code = (const uint8_t *)address;
    bool repeats = false;
    unsigned wide_bytes = 4;
    uint64_t mask = UINT64_MAX;
    for (size_t i = 0; i + 1 < length; i++) {
        if (code[i] == REP || code[i] == REPNE)
            repeats = true;
        else if (code[i] == OPERAND_SIZE)
            wide_bytes = 2;
        else if (code[i] == ADDRESS_SIZE)
            mask = UINT32_MAX;
        else if ((code[i] & 0xf0) == REX)
            wide_bytes = code[i] & REX_W ? 8 : wide_bytes;
        else if (!is_segment_prefix(code[i]))
            return false;
    }
    if (!repeats)
        return false;
    unsigned opcode = code[length - 1] & ~1U;
    *operation = (StringOperation){
        .element_bytes = code[length - 1] & 1 ? wide_bytes : 1,
        .reads_source = opcode == MOVS || opcode == CMPS || opcode == LODS,
        .destination = opcode == MOVS || opcode == STOS   ? ACCESS_WRITE
                       : opcode == CMPS || opcode == SCAS ? ACCESS_READ
                                                          : 0,
        .address_mask = mask,
    };
    return operation->reads_source || operation->destination;
}

#define REPEAT(instruction, state)                                                                 \
    __asm__ volatile("rep " instruction                                                            \
                     : "+D"((state)->guest_RDI), "+S"((state)->guest_RSI),                         \
                       "+c"((state)->guest_RCX)                                                    \
                     : "a"((state)->guest_RAX)                                                     \
                     : "memory")
#define REPEAT_BY_SIZE(instruction, bytes, state)                                                  \
    do {                                                                                           \
        if ((bytes) == 1)                                                                          \
            REPEAT(instruction "b", state);                                                        \
        else if ((bytes) == 2)                                                                     \
            REPEAT(instruction "w", state);                                                        \
        else if ((bytes) == 4)                                                                     \
            REPEAT(instruction "l", state);                                                        \
        else                                                                                       \
            REPEAT(instruction "q", state);                                                        \
    } while (0)

uint64_t string_finish(const StringOperation *operation, void *guest)
{
    VexGuestAMD64State *state = guest;
    uint64_t elements = state->guest_RCX;
    uint64_t bytes;
    if (state->guest_DFLAG != 1 || operation->address_mask != UINT64_MAX ||
        __builtin_mul_overflow(elements, operation->element_bytes, &bytes) ||
        !guest_can_write(state->guest_RDI, bytes) ||
        (operation->reads_source && !guest_can_read(state->guest_RSI, bytes)))
        return 0;
    if (operation->reads_source)
        REPEAT_BY_SIZE("movs", operation->element_bytes, state);
    else
        REPEAT_BY_SIZE("stos", operation->element_bytes, state);
    return elements;
}

void string_declare_effects(IRDirty *effects)
{
    const Int offsets[] = {offsetof(VexGuestAMD64State, guest_RAX),
                           offsetof(VexGuestAMD64State, guest_RCX), string_source_offset,
                           string_destination_offset, string_direction_offset};
    effects->nFxState = COUNT_OF(offsets);
    VG_(memset)(effects->fxState, 0, sizeof effects->fxState);
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        effects->fxState[i].fx = Ifx_Modify;
        effects->fxState[i].offset = offsets[i];
        effects->fxState[i].size = sizeof(ULong);
    }
}
