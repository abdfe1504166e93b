/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The cost and the accesses of `rep` instructions. The generated code only counts the elements, and
 * when the instruction is over one helper reports it all. */
#include "tool/arch/amd64/string_ops.h"
#include "tool/arch/arch.h"
#include "tool/code/segments.h"
#include "tool/code/touched.h"
#include "tool/core/emit.h"
#include "tool/core/options.h"

/* A `rep` costs what a vector loop would. If each element cost one, memmove would seem a hundred
 * times costlier above the size at which it turns to `rep`. */
enum { BYTES_PER_COST = 16 };

typedef struct {
    const CodeRange *code;
    uint64_t address; /* with the code range, the key */
    StringOperation operation;
    const Segment *segment; /* or NULL */
    uint8_t *touched;       /* the flag of its counter, or NULL */
} StringSite;

uint64_t arch_elements_done;
static bool is_left_to_vex; /* the instruction in progress cannot be finished natively */

static bool decode(const Instruction *instruction, StringOperation *operation)
{
    return string_decode(instruction->address, instruction->end - instruction->address, operation);
}

void arch_describe(Instruction *instruction)
{
    StringOperation unused;
    instruction->repeats = decode(instruction, &unused);
}

static void report(const StringOperation *operation, uint64_t source, uint64_t destination,
                   uint64_t bytes)
{
    if (operation->reads_source)
        access_any(source & operation->address_mask, bytes, ACCESS_READ);
    if (operation->destination)
        access_any(destination & operation->address_mask, bytes, operation->destination);
}

/* The two addresses are those of the elements after the last. */
static void string_ended(const StringSite *site, uint64_t source, uint64_t destination,
                         int64_t direction)
{
    const StringOperation *operation = &site->operation;
    uint64_t step = operation->element_bytes;
    uint64_t bytes = arch_elements_done * step;
    arch_elements_done = 0;
    is_left_to_vex = false;
    uint64_t cost = bytes && options.cost_unit == COST_INSTRUCTIONS
                        ? (bytes + BYTES_PER_COST - 1) / BYTES_PER_COST
                        : 1;
    running.counters[COST_COUNTER] += cost;
    if (site->segment)
        running.counters[site->segment->counter] += cost;
    if (site->touched)
        *site->touched = 1;

    if (settings.without_sizes)
        return;
    uint64_t apart = source > destination ? source - destination : destination - source;
    bool reads_own_writes = operation->reads_source && operation->destination == ACCESS_WRITE &&
                            apart < bytes + options.resolution;
    if (reads_own_writes || !options.fast_path) {
        for (uint64_t back = bytes; back; back -= step)
            report(operation, source - direction * back, destination - direction * back, step);
    } else if (bytes) {
        uint64_t to_lowest = direction > 0 ? -bytes : step;
        report(operation, source + to_lowest, destination + to_lowest, bytes);
    }
}

void arch_emit_element_done(IRSB *out)
{
    emit_increase(out, pointer(&arch_elements_done), 1);
}

static StringSite *site_of(Instruction *instruction)
{
    static Arena arena;
    static Index sites = {.key_words = offsetof(StringSite, operation) / sizeof(uint64_t)};
    StringSite key = {.code = instruction->code, .address = instruction->address};
    StringSite *site = index_intern(&sites, &arena, &key, sizeof key);
    decode(instruction, &site->operation);
    unsigned arrays = site->operation.reads_source + (site->operation.destination == ACCESS_READ);
    instruction->cells_read = arrays * BYTES_PER_COST / options.resolution;
    site->segment = segment_of(instruction, instruction);
    site->touched = site->segment ? touched_flag(site->segment->counter) : NULL;
    return site;
}

static void string_goes_on(const StringSite *site, void *guest)
{
    is_left_to_vex = is_left_to_vex || !string_finish(&site->operation, guest, &arch_elements_done);
}

/* --fast-path=no does this too. The number of blocks run is the clock of the scheduler and of the
 * loops' history, and must not depend on that option. */
void arch_emit_next_element(IRSB *out, Instruction *instruction)
{
    const StringSite *site = site_of(instruction);
    if (site->operation.destination != ACCESS_WRITE)
        return;
    EMIT_CALL(out, NULL, string_goes_on, mkIRExprVec_2(pointer(site), IRExpr_GSPTR()));
    IRDirty *call = out->stmts[out->stmts_used - 1]->Ist.Dirty.details;
    string_declare_effects(call);
}

void arch_emit_repeat_end(IRSB *out, IRExpr *guard, Instruction *instruction)
{
    EMIT_CALL(out, guard, string_ended,
              mkIRExprVec_4(pointer(site_of(instruction)), emit_register(out, string_source_offset),
                            emit_register(out, string_destination_offset),
                            emit_register(out, string_direction_offset)));
}
