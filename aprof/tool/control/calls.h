/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The helpers that generated code calls at each transfer of control. They turn it into activations.
 *
 * The invariant: the top activation's routine owns the code that is running, and each activation's
 * frame lies at or above the stack pointer. A plain call or return keeps that in a few steps; any
 * other transfer goes to transfers.h. `sp` is always the stack pointer after the transfer. */
#ifndef APROF_TOOL_CONTROL_CALLS_H
#define APROF_TOOL_CONTROL_CALLS_H

#include "tool/code/sites.h"

typedef struct {
    void (*direct_call)(Site *site, uint64_t sp);
    void (*call)(Site *site, uint64_t target, uint64_t sp);
    void (*jump)(Site *site, uint64_t target, uint64_t sp);
    void (*leave)(uint64_t target, uint64_t sp);     /* a return */
    void (*stub_exit)(uint64_t target, uint64_t sp); /* a PLT stub jumps to its routine */
} CallHelpers;

/* Those for this run: they are compiled once with input sizes and once without. */
const CallHelpers *call_helpers(void);

/* A PLT stub jumps to the loader, to have its routine looked up (lazy binding). */
void on_binding(uint64_t target, uint64_t sp);
void on_stub_return(uint64_t target, uint64_t sp); /* that, or as `stub_exit` */

#endif
