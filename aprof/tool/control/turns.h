/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a script's lines cost. A *turn* of a line lasts from one of the interpreter's requests to
 * the next. Native calls are not followed within it, but for those of allocators. Instead, if a
 * native loop goes round many times, as in a search of a list, its rounds count as one call of its
 * routine from the line. The rest of the turn is the line's own cost. */
#ifndef APROF_TOOL_CONTROL_TURNS_H
#define APROF_TOOL_CONTROL_TURNS_H

#include "tool/code/script_code.h"

/* A backward branch or a repeating instruction, and what it did in the last turn that ran it. */
typedef struct NativeLoop {
    CodeRange *code;
    uint64_t address; /* with the code range, the key */
    uint64_t head;
    uint64_t turn, rounds, sp;
    uint64_t end_sp; /* a return with this stack pointer, or a higher one, has left its routine */
    uint64_t calls;  /* of its routine, that those rounds were in */
    bool is_open;    /* the last of them has not returned */
    uint64_t first_cost,
        last_cost; /* of the top activation itself, as the first and last round ended */
    uint32_t first_cells, last_cells;
} NativeLoop;

NativeLoop *native_loop_at(CodeRange *code, uint64_t address, uint64_t head);

/* Call these just after the top activation or its line has changed, and just before it does. */
void turn_begin(void);
void turn_end(void);

/* Generated code calls the rest. */

/* A loop's branch is taken, or a repeating instruction is over and about to be counted. */
void on_native_round(NativeLoop *loop, uint64_t sp);
void on_repeat_counted(NativeLoop *loop);

void on_allocator_entry(const Routine *allocator, uint64_t sp);
void on_allocator_return(void); /* to `in_flight.allocator_sp` */

#endif
