/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Adds to a counter in one instruction, where VEX would take five. The block gets a marker, which
 * is a store of the amount far past the guest state. When VEX has encoded that store, its bytes are
 * replaced. Nothing of VEX's private types is used, only that it keeps no value in %rax or the
 * flags between statements. Markers are used once a harmless trial store has been seen in the
 * expected bytes, so with another encoding, or a core that the linker cannot enter, there are none.
 */
#include "tool/arch/arch.h"
#include "tool/core/emit.h"
#include "tool/core/options.h"

enum {
    FIRST_MARKER = 1 << 20,
    TRIAL_OFFSET = sizeof(VexGuestAMD64State), /* in the shadow registers, which we do not use */
};

/* movq $amount, offset(%rbp) */
typedef struct __attribute__((packed)) {
    uint8_t opcode[3];
    int32_t offset, amount;
} Store;

/* movq address, %rax; addq $amount, offset(%rax) */
typedef struct __attribute__((packed)) {
    uint8_t load[4];
    int32_t address;
    uint8_t add[3];
    int32_t offset;
    int8_t amount;
} Addition;

static bool has_tried, takes_markers;

bool arch_emit_addition(IRSB *out, size_t counter, int64_t amount)
{
    if (!has_tried && options.fast_path && (uintptr_t)&running < INT32_MAX)
        addStmtToIRSB(out, IRStmt_Put(TRIAL_OFFSET, word(FIRST_MARKER)));
    has_tried = true;
    uint64_t marker = FIRST_MARKER + counter * sizeof(uint64_t);
    if (!takes_markers || amount != (int8_t)amount || marker > INT32_MAX)
        return false;
    addStmtToIRSB(out, IRStmt_Put((Int)marker, word(amount)));
    return true;
}

/* The others are all of a word or less, and differ between versions. */
#define OTHERS(T) T a, T b, T c, T d, T e, T f, T g
Int core_encode(Bool *, uint8_t *, Int, OTHERS(UWord)) CORE_REAL(emit_AMD64Instr);
Int on_encode(Bool *, uint8_t *, Int, OTHERS(UWord)) CORE_WRAP(emit_AMD64Instr);

Int on_encode(Bool *counts_blocks, uint8_t *code, Int room, OTHERS(UWord))
{
    static bool follows_addition;
    Int bytes = core_encode(counts_blocks, code, room, OTHERS());
    const Store *store = (const Store *)code;
    bool is_store = bytes == sizeof *store && !VG_(memcmp)(store->opcode, "\x48\xc7\x85", 3);
    takes_markers |= is_store && store->offset == TRIAL_OFFSET && store->amount == FIRST_MARKER;
    size_t skipped = follows_addition ? offsetof(Addition, add) : 0; /* %rax is loaded */
    follows_addition = is_store && store->offset >= FIRST_MARKER;
    if (!follows_addition)
        return bytes;
    Addition addition = {{0x48, 0x8b, 0x04, 0x25},
                         (int32_t)(uintptr_t)&running.counters,
                         {0x48, 0x83, 0x80},
                         store->offset - FIRST_MARKER,
                         (int8_t)store->amount};
    VG_(memcpy)(code, (const uint8_t *)&addition + skipped, sizeof addition - skipped);
    return (Int)(sizeof addition - skipped);
}
