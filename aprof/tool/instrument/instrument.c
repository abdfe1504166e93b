/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/instrument/instrument.h"

#include "engine/rounds.h"
#include "tool/arch/arch.h"
#include "tool/control/allocations.h"
#include "tool/control/calls.h"
#include "tool/control/focus.h"
#include "tool/control/guest_stacks.h"
#include "tool/core/emit.h"
#include "tool/core/stats.h"
#include "tool/instrument/cost.h"
#include "tool/instrument/probes.h"
#include "tool/instrument/script_mode.h"

typedef struct {
    IRSB *out;
    const IRSB *in;
    const VexGuestLayout *layout;
    uint64_t start;                      /* the address of the first instruction */
    const Access *access, *accesses_end; /* the next to report */
    const Instruction *uncounted;        /* the first whose cost is still to be added */
    IRExpr *sp;                          /* its latest value, if the block has set it */
    bool *own_stack; /* for each temporary: it was worked out from the stack or frame pointer */
} Rewrite;

static IRExpr *stack_pointer(const Rewrite *rewrite)
{
    return rewrite->sp ? rewrite->sp : emit_register(rewrite->out, rewrite->layout->offset_SP);
}

static bool is_own_stack(const Rewrite *rewrite, const IRExpr *value)
{
    switch (value->tag) {
    case Iex_RdTmp:
        return rewrite->own_stack[value->Iex.RdTmp.tmp];
    case Iex_Get:
        return value->Iex.Get.offset == rewrite->layout->offset_SP ||
               value->Iex.Get.offset == arch_frame_pointer_offset();
    case Iex_Binop: {
        IROp operation = value->Iex.Binop.op;
        bool by_constant = value->Iex.Binop.arg2->tag == Iex_Const;
        const IRExpr *from = value->Iex.Binop.arg1;
        return from->tag == Iex_RdTmp && rewrite->own_stack[from->Iex.RdTmp.tmp] &&
               (operation == Iop_Sub64 ||
                (by_constant && (operation == Iop_Add64 || operation == Iop_And64)));
    }
    default:
        return false;
    }
}

/* Pushes, pops and frames cost nothing here. Only a stack pointer that comes from elsewhere, as in
 * longjmp or a switch of coroutines, is reported. */
static void watch_stack_pointer(Rewrite *rewrite, const CodeRange *code, const IRStmt *statement)
{
    if (statement->tag == Ist_WrTmp) {
        rewrite->own_stack[statement->Ist.WrTmp.tmp] =
            is_own_stack(rewrite, statement->Ist.WrTmp.data);
    } else if (statement->tag == Ist_Put &&
               statement->Ist.Put.offset == rewrite->layout->offset_SP) {
        IRExpr *value = statement->Ist.Put.data;
        if (typeOfIRExpr(rewrite->in->tyenv, value) != Ity_I64) {
            rewrite->sp = NULL;
            return;
        }
        if (!is_own_stack(rewrite, value) && !code->changes_segment && !is_scripted)
            EMIT_CALL(rewrite->out, NULL, stack_moved,
                      mkIRExprVec_2(stack_pointer(rewrite), value));
        if (value->tag == Iex_RdTmp)
            rewrite->own_stack[value->Iex.RdTmp.tmp] = true;
        rewrite->sp = value;
    }
}

static void count_up_to(Rewrite *rewrite, const Instruction *limit)
{
    if (rewrite->uncounted < limit && rewrite->uncounted->code->kind != CODE_STUB)
        emit_segment(rewrite->out, rewrite->uncounted, limit - 1);
    rewrite->uncounted = limit;
}

/* A stub that pushes is asking the loader to look its routine up. One that leaves by a return, as a
 * retpoline does, has done its pushing in earlier blocks. */
static void emit_stub_exit(Rewrite *rewrite, IRExpr *guard, Successor to)
{
    emit_call(rewrite->out, guard, "on_stub_exit",
              to.kind == Ijk_Ret ? on_stub_return
              : rewrite->sp      ? on_binding
                                 : call_helpers()->stub_exit,
              mkIRExprVec_2(to.target, stack_pointer(rewrite)));
}

static void emit_transfer(Rewrite *rewrite, IRExpr *guard, const Instruction *from, Successor to)
{
    IRSB *out = rewrite->out;
    if (from->code->kind == CODE_STUB) {
        emit_stub_exit(rewrite, guard, to);
        return;
    }
    if (to.kind == Ijk_Ret) {
        EMIT_CALL(out, guard, call_helpers()->leave,
                  mkIRExprVec_2(to.target, stack_pointer(rewrite)));
        return;
    }
    uint64_t target = constant_target(to.target);
    bool call = to.kind == Ijk_Call;
    IRExpr *site = pointer(site_at(from->code, from->address, call ? from->end : 0, target));
    if (target && !guard && code_at(target)->kind == CODE_STUB) {
        emit_store(out, pointer(&in_flight.stub_site), site);
    } else if (call && target) {
        EMIT_CALL(out, guard, call_helpers()->direct_call,
                  mkIRExprVec_2(site, stack_pointer(rewrite)));
    } else {
        if (!call && !target) { /* most such jumps are those of a switch statement */
            Range range = from->code->range;
            IRExpr *within = emit_sum(out, to.target, -range.start);
            guard =
                emit_value(out, IRExpr_Binop(Iop_CmpLE64U, word(range.end - range.start), within));
        }
        emit_call(out, guard, "on_transfer", call ? call_helpers()->call : call_helpers()->jump,
                  mkIRExprVec_3(site, to.target, stack_pointer(rewrite)));
    }
}

static void emit_successor(Rewrite *rewrite, IRExpr *guard, Instruction *from, Successor to)
{
    if (is_scripted)
        emit_native_round(rewrite->out, guard, from, to, stack_pointer(rewrite));
    if (from->repeats && constant_target(to.target) != from->address)
        arch_emit_repeat_end(rewrite->out, guard, from);
    else if (from->repeats && !guard && from->limit == rewrite->in->stmts_used)
        arch_emit_next_element(rewrite->out, from);
    if (is_scripted)
        emit_repeat_counted(rewrite->out, guard, from, to);
    if (!leaves_activation(from, to))
        return;
    count_up_to(rewrite, from + 1);
    if (!is_scripted)
        emit_transfer(rewrite, guard, from, to);
    else if (to.kind == Ijk_Ret)
        emit_native_return(rewrite->out, stack_pointer(rewrite));
}

/* A compare-and-swap that fails has written nothing: a thread that spins on a lock refills no cell
 * for the others. */
static void emit_swapped(Rewrite *rewrite, const IRCAS *swap)
{
    IRSB *out = rewrite->out;
    IRType type = typeOfIRTemp(out->tyenv, swap->oldLo);
    IROp equal = Iop_CasCmpEQ8 + (type - Ity_I8);
    IRExpr *swapped = emit_value(out, IRExpr_Binop(equal, IRExpr_RdTmp(swap->oldLo), swap->expdLo));
    if (swap->dataHi) {
        IRExpr *high =
            emit_value(out, IRExpr_Binop(equal, IRExpr_RdTmp(swap->oldHi), swap->expdHi));
        swapped = emit_value(out, IRExpr_Binop(Iop_And1, swapped, high));
    }
    emit_probe(out, &(Access){.kind = ACCESS_WRITE,
                              .address = swap->addr,
                              .bytes = sizeofIRType(type) * (swap->dataHi ? 2L : 1L),
                              .guard = swapped});
}

/* The loop that this successor goes round, or NULL. */
static const LiveLoop *loop_closed_by(const Instruction *from, Successor to)
{
    if (is_scripted)
        return NULL;
    const LiveLoop *loop = live_loop_at(from->code, from->address, constant_target(to.target));
    return to.kind == Ijk_Boring && from->code->kind != CODE_STUB ? loop : NULL;
}

/* A loop that lies wholly in this block holds no call and no other loop, so its rounds are short.
 */
static void count_round(Rewrite *rewrite, const LiveLoop *loop, IRExpr *taken)
{
    emit_count(rewrite->out, loop->counter + LOOP_ROUNDS, 1);
    if (loop->head < rewrite->start)
        emit_round(rewrite->out, loop->counter, taken);
}

/* A loop's branch is mostly taken, so it is counted first, and taken off if it was not. */
static void rewrite_branch(Rewrite *rewrite, Instruction *from, IRStmt *exit)
{
    Successor to = {exit->Ist.Exit.jk, IRExpr_Const(exit->Ist.Exit.dst)};
    count_up_to(rewrite, from + 1);
    const LiveLoop *loop = loop_closed_by(from, to);
    if (loop)
        count_round(rewrite, loop, exit->Ist.Exit.guard);
    emit_successor(rewrite, exit->Ist.Exit.guard, from, to);
    addStmtToIRSB(rewrite->out, exit);
    if (loop)
        emit_count(rewrite->out, loop->counter + LOOP_ROUNDS, -1);
}

/* The index of the instruction's last statement that touches memory, or -1. */
static Int last_access(const IRSB *in, const Instruction *instruction)
{
    for (Int i = instruction->limit; i-- > instruction->first;)
        if (touches_memory(in->stmts[i]))
            return i;
    return -1;
}

static void watch_allocator(Rewrite *rewrite, const Instruction *instruction)
{
    IRSB *out = rewrite->out;
    const CodeRange *code = instruction->code;
    const Allocator *allocator =
        code->kind == CODE_NAMED && instruction->address == code->range.start
            ? allocator_of(code->own)
            : NULL;
    if (!allocator)
        return;
    IRExpr *arguments[ALLOCATOR_ARGUMENTS];
    for (unsigned i = 0; i < ALLOCATOR_ARGUMENTS; i++)
        arguments[i] = emit_register(out, arch_argument_offset(i));
    IRExpr *is_outermost = allocator->bytes && is_scripted
                               ? emit_allocator_entry(out, code->own, stack_pointer(rewrite))
                               : NULL;
    if (allocator->bytes)
        EMIT_CALL(out, is_outermost, on_allocation,
                  mkIRExprVec_6(pointer(allocator), word(code->is_standard), arguments[0],
                                arguments[1], arguments[2], arguments[3]));
    else
        EMIT_CALL(out, NULL, on_free, mkIRExprVec_1(arguments[allocator->freed - 1]));
}

static void rewrite_instruction(Rewrite *rewrite, Instruction *instruction)
{
    watch_allocator(rewrite, instruction);
    bool in_no_segment = instruction->repeats || instruction->end == instruction->address;
    if (in_no_segment || instruction->code != rewrite->uncounted->code)
        count_up_to(rewrite, instruction);
    rewrite->uncounted += in_no_segment;
    const IRExpr *sp_before = rewrite->sp;
    Int element_done = instruction->repeats ? last_access(rewrite->in, instruction) : -1;
    for (Int i = instruction->first; i < instruction->limit; i++) {
        IRStmt *statement = rewrite->in->stmts[i];
        while (rewrite->access < rewrite->accesses_end && rewrite->access->statement == i)
            emit_probe(rewrite->out, rewrite->access++);
        if (is_branch(statement)) {
            rewrite_branch(rewrite, instruction, statement);
            continue;
        }
        watch_stack_pointer(rewrite, instruction->code, statement);
        addStmtToIRSB(rewrite->out, statement);
        if (statement->tag == Ist_CAS)
            emit_swapped(rewrite, statement->Ist.CAS.details);
        if (i == element_done)
            arch_emit_element_done(rewrite->out);
    }
    if (instruction->code->kind == CODE_STUB && instruction->next.kind == Ijk_Boring &&
        rewrite->sp != sp_before)
        emit_store(rewrite->out, pointer(&in_flight.stub_binds), word(true));
    if (constant_target(instruction->next.target) != instruction->end)
        count_up_to(rewrite, instruction + 1);
    const LiveLoop *loop = loop_closed_by(instruction, instruction->next);
    if (loop)
        count_round(rewrite, loop, NULL);
    emit_successor(rewrite, NULL, instruction, instruction->next);
}

/* VEX may make either way of a block's last branch its side exit. If the way round a loop of
 * several blocks is the block's own end, its rounds are measured there alone, with no test of the
 * branch's condition. */
static void end_by_going_round(IRSB *in, Block *block)
{
    Instruction *last = &block->instructions.at[block->instructions.count - 1];
    IRStmt *exit = in->stmts[in->stmts_used - 1];
    if (!is_branch(exit) || in->jumpkind != Ijk_Boring || constant_target(in->next) != last->end ||
        last->repeats || leaves_activation(last, last->next))
        return;
    Successor back = {exit->Ist.Exit.jk, IRExpr_Const(exit->Ist.Exit.dst)};
    const LiveLoop *loop = loop_closed_by(last, back);
    if (!loop || loop->head >= block->instructions.at->address)
        return;
    in->stmts_used--;
    IRExpr *leaves = emit_value(in, IRExpr_Unop(Iop_Not1, exit->Ist.Exit.guard));
    addStmtToIRSB(in,
                  IRStmt_Exit(leaves, Ijk_Boring, in->next->Iex.Const.con, exit->Ist.Exit.offsIP));
    in->next = back.target;
    last->next = back;
    last->limit = in->stmts_used;
}

IRSB *instrument(VgCallbackClosure *closure, IRSB *in, const VexGuestLayout *layout,
                 const VexGuestExtents *extents, const VexArchInfo *host, IRType guest_word,
                 IRType host_word)
{
    (void)closure, (void)extents, (void)host, (void)guest_word, (void)host_word;
    if (!is_instrumenting)
        return in;
    Block *block = block_read(in);
    if (!block->instructions.count)
        return in;
    if (is_scripted && block->instructions.at->code->is_shim)
        return with_quick_requests(in, layout);
    LIST_EACH (instruction, block->instructions)
        arch_describe(instruction);
    end_by_going_round(in, block);
    const Plan *plan = plan_accesses(block);
    tool_stats.translations++;
    tool_stats.instructions += block->instructions.count;
    tool_stats.probes += plan->count;
    Rewrite rewrite = {.out = deepCopyIRSBExceptStmts(in),
                       .in = in,
                       .layout = layout,
                       .start = block->instructions.at[0].address,
                       .access = plan->at,
                       .accesses_end = plan->at + plan->count,
                       .uncounted = block->instructions.at,
                       .own_stack = host_alloc(in->tyenv->types_used)};
    for (Int i = 0; i < block->instructions.at[0].first; i++) /* Valgrind's own preamble */
        addStmtToIRSB(rewrite.out, in->stmts[i]);
    LIST_EACH (instruction, block->instructions)
        rewrite_instruction(&rewrite, instruction);
    count_up_to(&rewrite, block->instructions.at + block->instructions.count);
    host_free(rewrite.own_stack);
    return is_scripted ? with_quick_requests(rewrite.out, layout) : rewrite.out;
}
