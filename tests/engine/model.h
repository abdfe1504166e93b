/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The definitions of RMS and DRMS, written naively with a set of cells for each activation. */
#ifndef TESTS_ENGINE_MODEL_H
#define TESTS_ENGINE_MODEL_H

#include "engine/access.h"
#include "totals/tuple.h"

enum {
    MODEL_BYTES = 3 * PAGE_BYTES, /* addresses run from 0 */
    MODEL_THREADS = 3,
    MODEL_STACKS = 6, /* stack s belongs to thread s % MODEL_THREADS */
    MODEL_DEPTH = 40,
    MODEL_ROUTINES = 5,
};

/* A context is its path of routines as decimal digits, each one more than the routine's number. */
typedef struct {
    uint64_t owner; /* a context; without contexts, the path of just the routine */
    Tuple tuple;
} Result;

typedef LIST(Result) Results;

void model_start(const Settings *chosen, Results *results);
void model_call(int stack, int routine);
void model_return(int stack);
void model_spend(int stack, uint64_t cost);
void model_declare(int stack, uint64_t size);
void model_access(int stack, uint64_t address, uint64_t bytes, AccessKind kind);
void model_kernel_write(uint64_t address, uint64_t bytes, Writer tally);
void model_replace_thread(int thread); /* its stacks must be empty */
int model_depth(int stack);

#endif
