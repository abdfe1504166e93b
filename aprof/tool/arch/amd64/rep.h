/* String operations such as `rep movsb`. VEX runs one element at a time, so the code only counts
 * the elements, and when the instruction is over one helper reports its accesses and its cost. */
#ifndef APROF_TOOL_ARCH_AMD64_REP_H
#define APROF_TOOL_ARCH_AMD64_REP_H

#include "tool/code/block.h"

void emit_string_element(IRSB *out);
/* Where a block ends by going round again. */
void emit_string_round(IRSB *out, Instruction *instruction);
void emit_string_end(IRSB *out, IRExpr *guard, Instruction *instruction);

#endif
