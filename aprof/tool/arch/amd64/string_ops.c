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

#define REPEAT(instruction)                                                                        \
    __asm__ volatile("rep " instruction                                                            \
                     : "+D"(to), "+S"(from), "+c"(left)                                            \
                     : "a"(value)                                                                  \
                     : "memor"                                                                     \
                       "y")
#define REPEAT_BY_SIZE(instruction)                                                                \
    do {                                                                                           \
        if (step == 1)                                                                             \
            REPEAT(instruction "b");                                                               \
        else if (step == 2)                                                                        \
            REPEAT(instruction "w");                                                               \
        else if (step == 4)                                                                        \
            REPEAT(instruction "l");                                                               \
        else                                                                                       \
            REPEAT(instruction "q");                                                               \
    } while (0)

/* How many of the elements lie wholly in the page of the first; or 1, if that one does not. */
static uint64_t in_one_page(uint64_t address, uint64_t step, uint64_t elements)
{
    uint64_t fitting = (VKI_PAGE_SIZE - address % VKI_PAGE_SIZE) / step;
    return !fitting ? 1 : fitting < elements ? fitting : elements;
}

/* Mapped memory can still fault, as past the end of a file, and the program's handler then goes on
 * from the guest's registers. So they are brought up to date at each page, where a fault can come.
 */
bool string_finish(const StringOperation *operation, void *guest, uint64_t *done)
{
    VexGuestAMD64State *state = guest;
    uint64_t step = operation->element_bytes, value = state->guest_RAX, bytes;
    if (state->guest_DFLAG != 1 || operation->address_mask != UINT64_MAX ||
        __builtin_mul_overflow(state->guest_RCX, step, &bytes) ||
        !guest_can_write(state->guest_RDI, bytes) ||
        (operation->reads_source && !guest_can_read(state->guest_RSI, bytes)))
        return false;
    while (state->guest_RCX) {
        uint64_t to = state->guest_RDI, from = state->guest_RSI;
        uint64_t elements = in_one_page(to, step, state->guest_RCX);
        elements = operation->reads_source ? in_one_page(from, step, elements) : elements;
        uint64_t left = elements;
        if (operation->reads_source)
            REPEAT_BY_SIZE("movs");
        else
            REPEAT_BY_SIZE("stos");
        state->guest_RDI = to;
        state->guest_RSI = from;
        state->guest_RCX -= elements;
        *done += elements;
    }
    return true;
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
