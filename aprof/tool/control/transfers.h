/* Restores the invariant of calls.h after a transfer that is no plain call or return: a tail call,
 * longjmp, an exception, a switch of coroutines, the start of a thread or handler. No case has a
 * rule of its own. The stack pointer picks the stack and the activations that are over, and the
 * target's code range says whether a routine begins. */
#ifndef APROF_TOOL_CONTROL_TRANSFERS_H
#define APROF_TOOL_CONTROL_TRANSFERS_H

#include "tool/code/sites.h"
#include "tool/instrument/probes.h"

/* After a jump or a return. `site` may be NULL. */
void follow_transfer(Site *site, uint64_t target, uint64_t sp);
/* Before a call, when the stack pointer has moved. */
void follow_move_before_call(const Site *site, uint64_t sp);
/* At the first instruction of the running stack. */
void follow_stack_start(uint64_t target, uint64_t sp);
/* After the stack's last activation has returned. */
void follow_root_return(uint64_t target, uint64_t sp);

/* The top activation jumps to a routine, which will return in its stead. */
void tail_call(LiveEdge *edge);

/* The callee is made the writer of its return address, which is thus no input. */
ALWAYS_INLINE void write_return_address(uint64_t sp)
{
    if (UNLIKELY(!fast_accesses || !access_usual(sp, RETURN_ADDRESS_BYTES, ACCESS_WRITE)))
        probe_return_address(sp);
}

#endif
