/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The generated code that counts cost. It is inline, and calls nothing. */
#ifndef APROF_TOOL_INSTRUMENT_COST_H
#define APROF_TOOL_INSTRUMENT_COST_H

#include "tool/code/block.h"

/* Adds the cost of these instructions to the running stack, and counts one run of their segment. */
void emit_segment(IRSB *out, const Instruction *first, const Instruction *last);

/* Adds to one of the running live profile's counters. */
void emit_count(IRSB *out, size_t counter, int64_t amount);

/* Has the engine hear of a round of the loop with these counters, if it was long. `taken` is the
 * condition of the loop's branch, or NULL if it is always taken. */
void emit_round(IRSB *out, size_t loop, IRExpr *taken);

#endif
