/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "base/line_program.h"

enum { EXTENDED, COPY, ADVANCE_PC, ADVANCE_LINE, SET_FILE, CONST_ADD_PC = 8, FIXED_ADVANCE_PC };
enum { END_SEQUENCE = 1, SET_ADDRESS };

/* Reading past its end gives zeros. */
typedef struct {
    const uint8_t *at, *end;
} Bytes;

static Bytes take(Bytes *in, uint64_t count)
{
    const uint8_t *start = in->at;
    in->at = count < (uint64_t)(in->end - start) ? start + count : in->end;
    return (Bytes){start, in->at};
}

static uint64_t fixed(Bytes *in, unsigned count)
{
    uint64_t value = 0;
    for (unsigned i = 0; i < count && in->at < in->end; i++)
        value |= (uint64_t)*in->at++ << 8 * i;
    return value;
}

static uint64_t leb128(Bytes *in, bool is_signed)
{
    uint64_t value = 0, byte = 0x80;
    unsigned shift = 0;
    for (; byte & 0x80 && shift < 64; shift += 7) {
        byte = fixed(in, 1);
        value |= (byte & 0x7f) << shift;
    }
    return is_signed && byte & 0x40 && shift < 64 ? value | UINT64_MAX << shift : value;
}

typedef struct {
    uint64_t address_step, line_base, line_range, first_special;
    Bytes operand_counts; /* of the standard opcodes, from 1 */
} Header;

static Header read_header(Bytes *unit, unsigned offset_bytes)
{
    uint64_t version = fixed(unit, 2);
    take(unit, version >= 5 ? 2 : 0); /* the sizes of an address and a segment */
    Bytes in = take(unit, fixed(unit, offset_bytes));
    Header header = {.address_step = fixed(&in, 1)};
    take(&in, version >= 4 ? 2 : 1); /* operations in an instruction, and the first is_stmt */
    header.line_base = (uint64_t)(int8_t)fixed(&in, 1);
    header.line_range = fixed(&in, 1);
    header.first_special = fixed(&in, 1);
    header.operand_counts = in;
    return header;
}

typedef struct {
    LineRow next, last; /* the registers, and the latest row; neither has its end yet */
    bool has_begun, is_dropped;
    void (*visit)(void *user, const LineRow *row);
    void *user;
} Machine;

static const LineRow first_row = {.file = 1, .line = 1};

/* The linker puts the code that it has dropped at address 0. */
static void add_row(Machine *m)
{
    m->last.end = m->next.start;
    if (!m->has_begun)
        m->is_dropped = !m->next.start;
    else if (!m->is_dropped && m->last.start < m->last.end)
        m->visit(m->user, &m->last);
    m->last = m->next;
    m->has_begun = true;
}

static void run_extended(Machine *m, Bytes in)
{
    uint64_t opcode = fixed(&in, 1);
    if (opcode == SET_ADDRESS) {
        m->next.start = fixed(&in, sizeof m->next.start);
    } else if (opcode == END_SEQUENCE) {
        add_row(m);
        m->next = first_row;
        m->has_begun = false;
    }
}

static void step(Machine *m, const Header *header, Bytes *in)
{
    uint64_t opcode = fixed(in, 1);
    if (opcode >= header->first_special) {
        opcode -= header->first_special;
        m->next.start += opcode / header->line_range * header->address_step;
        m->next.line += header->line_base + opcode % header->line_range;
        add_row(m);
    } else if (opcode == EXTENDED) {
        run_extended(m, take(in, leb128(in, false)));
    } else if (opcode == COPY) {
        add_row(m);
    } else if (opcode == ADVANCE_PC) {
        m->next.start += leb128(in, false) * header->address_step;
    } else if (opcode == ADVANCE_LINE) {
        m->next.line += leb128(in, true);
    } else if (opcode == SET_FILE) {
        m->next.file = leb128(in, false);
    } else if (opcode == CONST_ADD_PC) {
        m->next.start +=
            (UINT8_MAX - header->first_special) / header->line_range * header->address_step;
    } else if (opcode == FIXED_ADVANCE_PC) {
        m->next.start += fixed(in, 2);
    } else {
        Bytes counts = header->operand_counts;
        take(&counts, opcode - 1);
        for (uint64_t left = fixed(&counts, 1); left; left--)
            leb128(in, false);
    }
}

uint64_t line_program_run(const uint8_t *section, uint64_t bytes, uint64_t offset,
                          void (*visit)(void *user, const LineRow *row), void *user)
{
    Bytes in = {section, section + bytes};
    take(&in, offset);
    uint64_t length = fixed(&in, 4);
    bool is_wide = length == UINT32_MAX;
    Bytes unit = take(&in, is_wide ? fixed(&in, 8) : length);
    Header header = read_header(&unit, is_wide ? 8 : 4);
    Machine machine = {first_row, .visit = visit, .user = user};
    while (header.line_range && unit.at < unit.end)
        step(&machine, &header, &unit);
    return in.at - section;
}
