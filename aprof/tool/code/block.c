/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/code/block.h"

bool is_branch(const IRStmt *statement)
{
    if (statement->tag != Ist_Exit)
        return false;
    IRJumpKind kind = statement->Ist.Exit.jk;
    return kind < Ijk_SigILL || kind > Ijk_SigFPE_IntOvf;
}

bool leaves_activation(const Instruction *from, Successor to)
{
    uint64_t target = constant_target(to.target);
    const CodeRange *code = from->code;
    bool inside = range_has(code->range, target);
    switch (to.kind) {
    case Ijk_Ret:
        return !code->changes_segment;
    case Ijk_Call: /* a call into the routine's own body only fetches or fakes an address */
        return !inside || target == code->range.start ||
               (code->kind == CODE_GAP && target != from->end);
    case Ijk_Boring:
        if (!target || inside)
            return !target;
        /* Running off the end into a gap is running into padding. */
        return target != from->end || code_at(target)->kind != CODE_GAP;
    default:
        return false;
    }
}

static void describe(Instruction *instruction)
{
    instruction->code = code_at(instruction->address);
    if (instruction->next.kind == Ijk_NoRedir) /* the call that a function wrapper makes */
        instruction->next.kind = Ijk_Call;
}

Block *block_read(const IRSB *in)
{
    static Block block;
    block.in = in;
    block.instructions.count = 0;
    for (Int i = 0; i < in->stmts_used; i++) {
        const IRStmt *mark = in->stmts[i];
        if (mark->tag != Ist_IMark)
            continue;
        uint64_t address = mark->Ist.IMark.addr;
        if (block.instructions.count) {
            Instruction *previous = &block.instructions.at[block.instructions.count - 1];
            previous->limit = i;
            previous->next = (Successor){Ijk_Boring, mkIRExpr_HWord(address)};
        }
        LIST_PUSH(block.instructions, (Instruction){.address = address,
                                                    .end = address + mark->Ist.IMark.len,
                                                    .first = i,
                                                    .limit = in->stmts_used,
                                                    .next = {in->jumpkind, in->next}});
    }
    LIST_EACH (instruction, block.instructions)
        describe(instruction);
    return &block;
}
