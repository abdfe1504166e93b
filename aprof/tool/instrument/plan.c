/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/instrument/plan.h"

#include "engine/fast.h"
#include "tool/arch/arch.h"
#include "tool/core/options.h"
#include "tool/core/stats.h"

static Plan plan;
static LIST(Form) forms;  /* of the block's temporaries */
static size_t first_done; /* accesses from here on were made by the activation that is running */
static size_t first_open; /* and no branch follows those from here on, so they may still grow */

static const Form no_form = {IRTemp_INVALID, IRTemp_INVALID, 0, 0};

static Form form_of(const IRExpr *atom)
{
    if (atom->tag == Iex_RdTmp)
        return forms.at[atom->Iex.RdTmp.tmp];
    Form form = no_form;
    form.offset = atom->Iex.Const.con->Ico.U64;
    return form;
}

/* Fails if the sum has more terms than a form has room for. */
static bool add_forms(Form *sum, Form more)
{
    sum->offset += more.offset;
    if (more.index != IRTemp_INVALID) {
        if (sum->index != IRTemp_INVALID)
            return false;
        sum->index = more.index;
        sum->shift = more.shift;
    }
    if (more.base == IRTemp_INVALID)
        return true;
    IRTemp *room = sum->base == IRTemp_INVALID ? &sum->base : &sum->index;
    bool fits = *room == IRTemp_INVALID;
    *room = more.base;
    return fits;
}

static void note_form(IRTemp result, const IRExpr *value)
{
    if (value->tag != Iex_Binop)
        return;
    IROp operation = value->Iex.Binop.op;
    const IRExpr *right = value->Iex.Binop.arg2;
    if (operation != Iop_Add64 && operation != Iop_Sub64 && operation != Iop_Shl64)
        return;
    Form form = form_of(value->Iex.Binop.arg1);
    if (operation == Iop_Add64) {
        if (add_forms(&form, form_of(right)))
            forms.at[result] = form;
    } else if (right->tag == Iex_Const && operation == Iop_Sub64) {
        form.offset -= right->Iex.Const.con->Ico.U64;
        forms.at[result] = form;
    } else if (right->tag == Iex_Const && form.index == IRTemp_INVALID) {
        unsigned shift = right->Iex.Const.con->Ico.U8 % 64;
        forms.at[result] = (Form){IRTemp_INVALID, form.base, shift, form.offset << shift};
    }
}

static Access access_of(const IRTypeEnv *types, const IRStmt *statement)
{
    switch (statement->tag) {
    case Ist_WrTmp: {
        const IRExpr *value = statement->Ist.WrTmp.data;
        return (Access){.kind = ACCESS_READ,
                        .address = value->Iex.Load.addr,
                        .bytes = sizeofIRType(value->Iex.Load.ty)};
    }
    case Ist_Store:
        return (Access){.kind = ACCESS_WRITE,
                        .address = statement->Ist.Store.addr,
                        .bytes = sizeofIRType(typeOfIRExpr(types, statement->Ist.Store.data))};
    case Ist_LoadG: {
        const IRLoadG *load = statement->Ist.LoadG.details;
        IRType widened;
        IRType loaded;
        typeOfIRLoadGOp(load->cvt, &widened, &loaded);
        return (Access){.kind = ACCESS_READ,
                        .address = load->addr,
                        .bytes = sizeofIRType(loaded),
                        .guard = load->guard};
    }
    case Ist_StoreG: {
        const IRStoreG *store = statement->Ist.StoreG.details;
        return (Access){.kind = ACCESS_WRITE,
                        .address = store->addr,
                        .bytes = sizeofIRType(typeOfIRExpr(types, store->data)),
                        .guard = store->guard};
    }
    case Ist_CAS: { /* its write is conditional: see instrument.c */
        const IRCAS *swap = statement->Ist.CAS.details;
        Int half = sizeofIRType(typeOfIRExpr(types, swap->dataLo));
        return (Access){
            .kind = ACCESS_READ, .address = swap->addr, .bytes = swap->dataHi ? 2 * half : half};
    }
    case Ist_LLSC: {
        const IRExpr *stored = statement->Ist.LLSC.storedata;
        IRType type =
            stored ? typeOfIRExpr(types, stored) : typeOfIRTemp(types, statement->Ist.LLSC.result);
        return (Access){.kind = stored ? ACCESS_WRITE : ACCESS_READ,
                        .address = statement->Ist.LLSC.addr,
                        .bytes = sizeofIRType(type)};
    }
    default: {
        const IRDirty *helper = statement->Ist.Dirty.details;
        return (Access){.kind = helper->mFx == Ifx_Read    ? ACCESS_READ
                                : helper->mFx == Ifx_Write ? ACCESS_WRITE
                                                           : ACCESS_MODIFY,
                        .address = helper->mAddr,
                        .bytes = helper->mSize,
                        .guard = helper->guard};
    }
    }
}

bool touches_memory(const IRStmt *statement)
{
    switch (statement->tag) {
    case Ist_WrTmp:
        return statement->Ist.WrTmp.data->tag == Iex_Load;
    case Ist_Dirty:
        return statement->Ist.Dirty.details->mFx != Ifx_None;
    case Ist_Store:
    case Ist_LoadG:
    case Ist_StoreG:
    case Ist_CAS:
    case Ist_LLSC:
        return true;
    default:
        return false;
    }
}

/* Whether the distance from one access to the other is known. */
static bool distance_between(const Access *from, const Access *to, int64_t *distance)
{
    *distance = (int64_t)(to->form.offset - from->form.offset);
    return from->form.base == to->form.base && from->form.index == to->form.index &&
           from->form.shift == to->form.shift && *distance == (int32_t)*distance;
}

static bool may_share_a_cell(const Access *a, const Access *b)
{
    int64_t distance;
    int64_t reach = options.resolution - 1;
    return !distance_between(a, b, &distance) ||
           (distance < a->bytes + reach && -distance < b->bytes + reach);
}

static bool covers(const Access *earlier, const Access *later)
{
    int64_t distance;
    return !earlier->guard && distance_between(earlier, later, &distance) && distance >= 0 &&
           distance + later->bytes <= earlier->bytes;
}

/* Makes `earlier` do the work of `later` as well, if they are of a kind and touch. */
static bool join(Access *earlier, const Access *later)
{
    int64_t distance;
    if (earlier->guard || earlier->kind != later->kind ||
        !distance_between(earlier, later, &distance) || distance > earlier->bytes ||
        -distance > later->bytes)
        return false;
    int64_t start = distance < 0 ? distance : 0;
    int64_t end =
        distance + later->bytes > earlier->bytes ? distance + later->bytes : earlier->bytes;
    if (end - start > LONGEST_FAST_ACCESS)
        return false;
    earlier->displacement += start;
    earlier->form.offset += start;
    earlier->bytes = end - start;
    return true;
}

/* Whether the accesses planned so far can be made to include this one. */
static bool absorb(const Access *access)
{
    for (size_t i = plan.count; i-- > first_done;) {
        Access *earlier = &plan.at[i];
        if (!covers(earlier, access))
            continue;
        if (access->kind == ACCESS_READ || (earlier->kind & ACCESS_WRITE))
            return true;
        if (i >= first_open && !access->guard && earlier->bytes == access->bytes) {
            earlier->kind = ACCESS_MODIFY;
            return true;
        }
    }
    for (size_t i = plan.count; !access->guard && i-- > first_open;) {
        Access *earlier = &plan.at[i];
        if (join(earlier, access))
            return true;
        if ((earlier->kind & ACCESS_READ) != (access->kind & ACCESS_READ) &&
            may_share_a_cell(earlier, access))
            break;
    }
    return false;
}

static void plan_statement(const IRSB *in, Int index, Instruction *instruction)
{
    Access access = access_of(in->tyenv, in->stmts[index]);
    IRJumpKind transfer = instruction->next.kind;
    if ((transfer == Ijk_Ret || transfer == Ijk_Call) &&
        leaves_activation(instruction, instruction->next) &&
        arch_accesses_return_address(transfer, access.kind))
        return;
    tool_stats.accesses++;
    if (access.guard && access.guard->tag == Iex_Const && access.guard->Iex.Const.con->Ico.U1)
        access.guard = NULL;
    access.statement = index;
    access.form = form_of(access.address);
    if (access.kind & ACCESS_READ)
        instruction->cells_read += (access.bytes - 1) / options.resolution + 1;
    if (!options.fast_path || !absorb(&access))
        LIST_PUSH(plan, access);
}

const Plan *plan_accesses(Block *block)
{
    const IRSB *in = block->in;
    plan.count = forms.count = first_done = first_open = 0;
    for (Int i = 0; i < in->tyenv->types_used; i++)
        LIST_PUSH(forms, (Form){i, IRTemp_INVALID, 0, 0});
    LIST_EACH (instruction, block->instructions) {
        bool planned = !instruction->repeats && instruction->code->kind != CODE_STUB;
        for (Int i = instruction->first; i < instruction->limit; i++) {
            const IRStmt *statement = in->stmts[i];
            if (planned && touches_memory(statement))
                plan_statement(in, i, instruction);
            else if (statement->tag == Ist_WrTmp)
                note_form(statement->Ist.WrTmp.tmp, statement->Ist.WrTmp.data);
            if (is_branch(statement) || statement->tag == Ist_CAS || !planned)
                first_open = plan.count;
        }
        if (leaves_activation(instruction, instruction->next))
            first_done = first_open = plan.count;
    }
    return &plan;
}
