/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model.h"

#include <string.h>

typedef struct {
    int routine;
    uint64_t owner, size, cost, self;
    bool declared;
    uint64_t declared_size;
    Origins input, self_input;
    bool accessed[MODEL_BYTES];
} Call;

static Settings rules;
static Results *ended;
static Call calls[MODEL_STACKS][MODEL_DEPTH];
static int depths[MODEL_STACKS];
static Writer writers[MODEL_BYTES];               /* who wrote each cell last */
static bool refilled[MODEL_THREADS][MODEL_BYTES]; /* by another, since this thread's last access */

void model_start(const Settings *chosen, Results *results)
{
    rules = *chosen;
    ended = results;
    for (uint64_t cell = 0; cell < (uint64_t)MODEL_BYTES >> rules.cell_shift; cell++)
        writers[cell] = rules.mapped_by(cell << rules.cell_shift);
    for (int thread = 0; thread < MODEL_THREADS; thread++)
        model_replace_thread(thread);
}

void model_replace_thread(int thread)
{
    memset(refilled[thread], true, sizeof refilled[thread]);
}

int model_depth(int stack)
{
    return depths[stack];
}

static uint64_t context_of(uint64_t path, int routine)
{
    for (uint64_t prefix = path; prefix; prefix /= 10)
        if (prefix % 10 == (uint64_t)routine + 1)
            return prefix;
    return path * 10 + routine + 1;
}

void model_call(int stack, int routine)
{
    Call *call = &calls[stack][depths[stack]];
    memset(call, 0, sizeof *call);
    call->routine = routine;
    call->owner = context_of(rules.contexts && depths[stack] ? call[-1].owner : 0, routine);
    depths[stack]++;
}

void model_return(int stack)
{
    const Call *call = &calls[stack][--depths[stack]];
    bool recursive = false;
    for (int i = 0; i < depths[stack]; i++)
        recursive = recursive || calls[stack][i].routine == call->routine;
    Tuple tuple = {.size = call->declared ? call->declared_size : call->size,
                   .calls = 1,
                   .min = call->cost,
                   .max = call->cost,
                   .sum = call->cost,
                   .squares = (Wide)call->cost * call->cost,
                   .real_sum = recursive ? 0 : call->cost,
                   .self_sum = call->self,
                   .self_min = call->self,
                   .self_max = call->self,
                   .self_squares = (Wide)call->self * call->self,
                   .input = call->input,
                   .self_input = call->self_input};
    LIST_PUSH(*ended, (Result){call->owner, tuple});
}

void model_spend(int stack, uint64_t cost)
{
    for (int i = 0; i < depths[stack]; i++)
        calls[stack][i].cost += cost;
    calls[stack][depths[stack] - 1].self += cost;
}

void model_declare(int stack, uint64_t size)
{
    calls[stack][depths[stack] - 1].declared = true;
    calls[stack][depths[stack] - 1].declared_size = size;
}

static void read_cell(int stack, uint64_t cell)
{
    bool induced = rules.drms && refilled[stack % MODEL_THREADS][cell];
    Origins origin = {.kernel = induced && writers[cell] == WRITER_KERNEL,
                      .thread = induced && writers[cell] == WRITER_THREAD};
    for (int i = 0; i < depths[stack]; i++) {
        calls[stack][i].size += induced || !calls[stack][i].accessed[cell];
        origins_add(&calls[stack][i].input, origin);
    }
    origins_add(&calls[stack][depths[stack] - 1].self_input, origin);
}

static void write_cell(uint64_t cell, Writer writer)
{
    writers[cell] = writer;
    for (int thread = 0; thread < MODEL_THREADS; thread++)
        refilled[thread][cell] = true;
}

void model_access(int stack, uint64_t address, uint64_t bytes, AccessKind kind)
{
    int thread = stack % MODEL_THREADS;
    uint64_t last = (address + bytes - 1) >> rules.cell_shift;
    for (uint64_t cell = address >> rules.cell_shift; cell <= last; cell++) {
        if (kind & ACCESS_READ)
            read_cell(stack, cell);
        if (kind & ACCESS_WRITE)
            write_cell(cell, WRITER_THREAD);
        refilled[thread][cell] = false;
        /* The stated limit: one thread's stacks share what they have seen. */
        for (int other = thread; other < MODEL_STACKS; other += MODEL_THREADS)
            for (int i = 0; i < depths[other]; i++)
                calls[other][i].accessed[cell] = true;
    }
}

void model_kernel_write(uint64_t address, uint64_t bytes, Writer tally)
{
    uint64_t last = (address + bytes - 1) >> rules.cell_shift;
    for (uint64_t cell = address >> rules.cell_shift; cell <= last; cell++)
        write_cell(cell, tally);
}
