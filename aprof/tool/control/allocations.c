/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/control/allocations.h"

#include "tool/arch/arch.h"
#include "tool/control/threads.h"
#include "tool/measures/heap.h"

enum { LONGEST_HEADER = 256 };

/* An exception may have ended the request's activation. */
static Activation *requester(void)
{
    const Request *request = &guest_stack->request;
    if (!request->depth || request->depth > running.top - running.stack->floor)
        return NULL;
    Activation *activation = running.stack->floor + request->depth;
    return activation->context == request->context ? activation : NULL;
}

bool allocation_is_pending(void)
{
    return requester();
}

void on_free(uint64_t address)
{
    heap_remove_block(address);
}

/* A counting `new` takes a little more from malloc, and its `delete` may be inlined; so the block
 * goes by the address that free() will get. */
static void follow_inner(Request *request, uint64_t bytes, uint64_t freed)
{
    heap_remove_block(freed);
    if (bytes > request->bytes && bytes - request->bytes <= LONGEST_HEADER &&
        !request->inner_depth) {
        request->inner_depth = running.top - running.stack->floor;
        usage_of(running.top);
    }
}

/* The old block goes at once, since another thread may be given its address before this returns. */
void on_allocation(const Allocator *allocator, uint64_t is_standard, uint64_t first,
                   uint64_t second, uint64_t third, uint64_t fourth)
{
    const Activation *outer = requester();
    const uint64_t arguments[] = {0, first, second, third, fourth};
    Request *request = &guest_stack->request;
    if (outer && outer != running.top && request->may_add_header)
        follow_inner(request, arguments[allocator->bytes], arguments[allocator->freed]);
    if (running.top == running.stack->floor || (outer && outer != running.top))
        return;
    *request = (Request){running.top - running.stack->floor,
                         running.top->context,
                         arguments[allocator->bytes] *
                             (allocator->count ? arguments[allocator->count] : 1),
                         arguments[allocator->result],
                         .old = arguments[allocator->freed],
                         .may_add_header = !is_standard};
    request->old_bytes = request->old ? heap_remove_block(request->old) : 0;
    usage_of(running.top); /* which keeps its return off the hot path */
}

/* 0 after a failure. */
static uint64_t address_given(const Request *request)
{
    uint64_t result = thread_register(arch_result_offset());
    if (!request->result_at)
        return result;
    return !(int)result && guest_can_read(request->result_at, sizeof result)
               ? *(const uint64_t *)request->result_at
               : 0;
}

void allocation_end_inner(void)
{
    guest_stack->request.inner_depth = 0;
    guest_stack->request.inner = address_given(&(Request){0});
}

void allocation_end(void)
{
    Request *request = &guest_stack->request;
    Payer payer = requester() ? payer_of_call(running.top) : (Payer){0};
    request->depth = request->inner_depth = 0;
    if (!payer.owner || !request->bytes)
        return;
    uint64_t address = address_given(request);
    if (address) {
        charge(payer, COST_ALLOCATED, request->bytes);
        heap_add_block(address - request->inner <= LONGEST_HEADER ? request->inner : address,
                       request->bytes, holder_of(running.top, payer));
    } else if (request->old_bytes) {
        heap_add_block(request->old, request->old_bytes, holder_of(running.top, payer));
    }
}
