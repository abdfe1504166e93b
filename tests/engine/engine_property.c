/* SPDX-License-Identifier: GPL-2.0-or-later */
/* engine_property FIRST_SEED LAST_SEED CLOCK_HEADROOM
 * Plays a random trace for each seed to the engine and to the model, and compares every tuple. */
#include "model.h"

#include "engine/activation.h"
#include "engine/engine.h"
#include "engine/fast.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STEPS = 4000, FILE_PAGE = 2 };

static uint64_t state;
static uint64_t base; /* where the model's address 0 lies for the engine */
static const char routines[MODEL_ROUTINES];
static LiveProfile *live;
static Thread *thread_of[MODEL_THREADS];
static Stack *stack_of[MODEL_STACKS];

static uint64_t below(uint64_t limit)
{
    state = state * 2862933555777941757U + 3037000493U;
    return (state >> 24) % limit;
}

static Writer mapped_by(uint64_t address)
{
    return (address >> PAGE_SHIFT) % 4 == FILE_PAGE ? WRITER_KERNEL : WRITER_UNKNOWN;
}

static void call(int stack)
{
    int routine = (int)below(MODEL_ROUTINES);
    model_call(stack, routine);
    activation_enter(live_edge(running.top->context, NULL, &routines[routine]), (Frame){0}, false);
}

/* Accesses crowd around the page boundaries, so that they meet often and sometimes cross one. */
static uint64_t some_address(void)
{
    return (1 + below(2)) * PAGE_BYTES - 100 + below(160);
}

static void touch(int stack)
{
    static const AccessKind kinds[] = {ACCESS_READ, ACCESS_READ, ACCESS_WRITE, ACCESS_MODIFY};
    AccessKind kind = kinds[below(COUNT_OF(kinds))];
    uint64_t address = some_address();
    uint64_t bytes = below(4) ? 1U << below(4) : 1 + below(64);
    model_access(stack, address, bytes, kind);
    address += base;
    bool fast = 1U << settings.cell_shift == FAST_CELL_BYTES && below(8);
    if (!fast || !(access_usual(address, bytes, kind) || access_in_cache(address, bytes, kind)))
        access_any(address, bytes, kind);
}

static void kernel_event(void)
{
    uint64_t address = some_address();
    uint64_t bytes = 1 + below(50);
    if (below(4)) {
        model_kernel_write(address, bytes, WRITER_KERNEL);
        access_kernel_write(base + address, bytes);
        return;
    }
    if (below(2)) {
        address = below(3) * PAGE_BYTES;
        bytes = PAGE_BYTES;
    } else {
        address = PAGE_BYTES - 25; /* like brk, which maps parts of pages */
    }
    model_kernel_write(address, bytes, mapped_by(address));
    access_remap(base + address, bytes);
}

static void start_thread(int thread)
{
    thread_of[thread] = thread_new();
    for (int stack = thread; stack < MODEL_STACKS; stack += MODEL_THREADS)
        stack_of[stack] = stack_new(live, false);
}

static void end_thread(int thread)
{
    engine_switch(NULL, NULL);
    for (int stack = thread; stack < MODEL_STACKS; stack += MODEL_THREADS) {
        while (model_depth(stack))
            model_return(stack);
        engine_end_stack(stack_of[stack]);
    }
    thread_free(thread_of[thread]);
    model_replace_thread(thread);
}

static void step(int stack)
{
    uint64_t choice = below(100);
    if (!model_depth(stack) || (choice < 16 && model_depth(stack) < MODEL_DEPTH)) {
        call(stack);
    } else if (choice < 30) {
        model_return(stack);
        if (!activation_try_leave(WITH_SIZES))
            activation_leave();
    } else if (choice < 40) {
        uint64_t cost = below(10) ? below(100) : below((uint64_t)1 << 40);
        model_spend(stack, cost);
        running.counters[COST_COUNTER] += cost;
    } else if (choice < 44) {
        kernel_event();
    } else if (choice < 45) {
        uint64_t size = below(1000);
        model_declare(stack, size);
        activation_declare_size(size);
    } else {
        touch(stack);
    }
}

static void play(void)
{
    int threads = 1 + (int)below(MODEL_THREADS);
    int stack = 0;
    for (int i = 0; i < STEPS; i++) {
        if (!below(25))
            stack = (int)(below(threads) + MODEL_THREADS * below(MODEL_STACKS / MODEL_THREADS));
        if (!below(700)) {
            end_thread(stack % MODEL_THREADS);
            start_thread(stack % MODEL_THREADS);
        }
        engine_switch(thread_of[stack % MODEL_THREADS], stack_of[stack]);
        step(stack);
    }
}

static void collect(Results *results, const LiveContext *context, const Tuple *tuple)
{
    uint64_t owner = 0;
    for (uint64_t digit = 1; context && context->routine; context = context->parent, digit *= 10)
        owner += digit * ((const char *)context->routine - routines + 1);
    LIST_PUSH(*results, (Result){owner, *tuple});
}

static void collect_pending(void *results, const LiveEdge *edge, const Tuple *tuple)
{
    collect(results, edge->callee, tuple);
}

static void collect_live(Results *results)
{
    INDEX_EACH (LiveTuple, kept, live->tuples)
        collect(results, kept->context, &kept->tuple);
}

static int by_owner_and_size(const void *first, const void *second)
{
    const Result *a = first;
    const Result *b = second;
    return a->owner != b->owner ? compare_numbers(a->owner, b->owner)
                                : compare_numbers(a->tuple.size, b->tuple.size);
}

static void pool(Results *results)
{
    LIST_SORT(*results, by_owner_and_size);
    size_t kept = 0;
    LIST_EACH (result, *results) {
        if (kept && !by_owner_and_size(result, &results->at[kept - 1]))
            tuple_merge(&results->at[kept - 1].tuple, &result->tuple);
        else
            results->at[kept++] = *result;
    }
    results->count = kept;
}

static bool same(Results *a, Results *b)
{
    pool(a);
    pool(b);
    return a->count && a->count == b->count && !memcmp(a->at, b->at, a->count * sizeof(Result));
}

/* Returns the number of tuples compared, or 0 if they differ. */
static size_t check(uint64_t seed, uint32_t clock_headroom)
{
    state = seed * 0x9e3779b97f4a7c15U;
    base = below((uint64_t)1 << 32) * 4 * PAGE_BYTES;
    Settings chosen = {.clock_headroom = clock_headroom, .mapped_by = mapped_by};
    chosen.drms = below(4);
    chosen.contexts = !below(3);
    chosen.patience = below(3) * below(10);
    chosen.unpacked_copies = below(3) * below(4);
    chosen.cell_shift = below(2) ? 2 : below(5);
    Results expected = {0};
    Results previewed = {0};
    Results ended = {0};
    model_start(&chosen, &expected);
    engine_start(&chosen);
    live = live_profile_new();
    for (int thread = 0; thread < MODEL_THREADS; thread++)
        start_thread(thread);
    play();

    collect_live(&previewed);
    LIST_EACH (stack, stacks)
        stack_preview(*stack, SIZE_MAX, collect_pending, &previewed);
    for (int thread = 0; thread < MODEL_THREADS; thread++)
        end_thread(thread);
    collect_live(&ended);
    live_profile_free(live);
    engine_stop();

    size_t count = same(&expected, &ended) && same(&expected, &previewed) ? expected.count : 0;
    LIST_FREE(expected);
    LIST_FREE(previewed);
    LIST_FREE(ended);
    return count;
}

int main(int argc, char **argv)
{
    if (argc != 4)
        return 2;
    size_t tuples = 0;
    for (uint64_t seed = strtoul(argv[1], NULL, 10); seed <= strtoul(argv[2], NULL, 10); seed++) {
        size_t count = check(seed, strtoul(argv[3], NULL, 10));
        if (!count) {
            printf("seed %" PRIu64 ": the engine and the model differ\n", seed);
            return 1;
        }
        tuples += count;
    }
    printf("%zu tuples agree\n", tuples);
    return 0;
}
