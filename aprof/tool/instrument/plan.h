/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The plan of a block's memory accesses: which of them the engine must hear of, and when.
 *
 * Between two calls or returns, all that matters of a cell is whether its first access is a read,
 * and whether it is written. So the plan drops an access that an earlier one covers, joins a read
 * with the write of the same bytes, and joins neighbours, unless that would carry a read past a
 * write that might touch the same cell. With --fast-path=no it lists every access as it is. */
#ifndef APROF_TOOL_INSTRUMENT_PLAN_H
#define APROF_TOOL_INSTRUMENT_PLAN_H

#include "engine/access.h"
#include "tool/code/block.h"

/* An address as base + (index << shift) + offset, so that two can be compared. */
typedef struct {
    IRTemp base, index; /* either may be IRTemp_INVALID */
    unsigned shift;
    uint64_t offset;
} Form;

typedef struct {
    Int statement; /* it is reported just before this one */
    AccessKind kind;
    IRExpr *address; /* an atom; the bytes begin `displacement` after it */
    int64_t displacement, bytes;
    IRExpr *guard; /* or NULL */
    Form form;     /* of the first byte */
} Access;

typedef LIST(Access) Plan;

/* In order of statement, and valid until the next call. Sets each instruction's `cells_read`.
 * Return addresses, and instructions that repeat, are left to arch.h. */
const Plan *plan_accesses(Block *block);

/* Whether the statement reads or writes memory. */
bool touches_memory(const IRStmt *statement);

#endif
