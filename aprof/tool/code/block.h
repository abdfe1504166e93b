/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads a superblock of VEX's intermediate code back into the machine instructions that it came
 * from, each with its code range and with where control goes next. */
#ifndef APROF_TOOL_CODE_BLOCK_H
#define APROF_TOOL_CODE_BLOCK_H

#include "tool/code/map.h"

/* Where control goes from an instruction. */
typedef struct {
    IRJumpKind kind;
    IRExpr *target; /* an atom */
} Successor;

typedef struct {
    uint64_t address, end;
    Int first, limit; /* the indices of its first statement, and of the one after its last */
    CodeRange *code;
    Successor next;      /* if it takes no side exit */
    bool repeats;        /* it loops over an array by itself: see arch.h */
    uint32_t cells_read; /* each time it runs; filled in by whoever instruments it */
} Instruction;

typedef struct {
    const IRSB *in;
    LIST(Instruction) instructions;
} Block;

/* Valid until the next call. */
Block *block_read(const IRSB *in);

/* The address, or 0 if it is computed at run time. */
static inline uint64_t constant_target(const IRExpr *target)
{
    return target->tag == Iex_Const ? target->Iex.Const.con->Ico.U64 : 0;
}

/* Whether the statement is a conditional branch. VEX has other side exits, which only raise
 * signals. */
bool is_branch(const IRStmt *statement);

/* Whether going from the instruction to this successor may begin or end an activation. */
bool leaves_activation(const Instruction *from, Successor to);

#endif
