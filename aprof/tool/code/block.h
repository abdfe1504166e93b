/* A superblock of VEX's, read as the instructions that it came from. */
#ifndef APROF_TOOL_CODE_BLOCK_H
#define APROF_TOOL_CODE_BLOCK_H

#include "tool/arch/arch.h"
#include "tool/code/map.h"

/* Where control goes from an instruction. */
typedef struct {
    IRJumpKind kind;
    IRExpr *target; /* an atom */
} Successor;

typedef struct {
    uint64_t address, end;
    Int first, limit; /* its statements, from the mark on */
    CodeRange *code;
    Successor next; /* if it takes no side exit */
    bool is_string;
    StringOperation string;
    uint32_t cells_read; /* set by the plan of accesses */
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

/* Whether the statement is a side exit that programs take. The others only raise a signal. */
bool is_branch(const IRStmt *statement);

/* Whether a successor of the instruction may run under another activation. */
bool leaves_activation(const Instruction *from, Successor to);

#endif
