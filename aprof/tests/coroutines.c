/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Each stack has its own activations, and a switch ends none. */
#include "cells.h"

#include <pthread.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

enum { STACK_BYTES = 1 << 16 };

static ucontext_t driver, contexts[2];

static void prepare(int which, void (*body)(int), char *stack)
{
    getcontext(&contexts[which]);
    contexts[which].uc_stack = (stack_t){.ss_sp = stack, .ss_size = STACK_BYTES};
    contexts[which].uc_link = &driver;
    makecontext(&contexts[which], (void (*)(void))body, 1, which);
}

ROUTINE void step(int first)
{
    read_cells(first, 12);
}

ROUTINE void yields_from_depth(int which, int depth)
{
    if (depth)
        yields_from_depth(which, depth - 1);
    else
        swapcontext(&contexts[which], &driver);
    step(1000 * which);
    go_on();
}

ROUTINE void worker(int which)
{
    for (int i = 0; i < 3; i++)
        yields_from_depth(which, 2);
}

ROUTINE void *resumes(void *which)
{
    swapcontext(&driver, &contexts[(long)which]);
    return NULL;
}

/* The stacks lie inside this routine's own frame, and are used again and again. */
ROUTINE void drives_two(void)
{
    char stacks[2][STACK_BYTES];
    for (int round = 0; round < 10; round++) {
        prepare(0, worker, stacks[0]);
        prepare(1, worker, stacks[1]);
        for (long i = 0; i < 8; i++)
            resumes((void *)(i % 2));
    }
}

ROUTINE void drives_from_threads(void)
{
    static char stack[STACK_BYTES];
    prepare(0, worker, stack);
    for (int i = 0; i < 4; i++) {
        pthread_t thread;
        pthread_create(&thread, NULL, resumes, NULL);
        pthread_join(thread, NULL);
    }
}

/* A thread goes on with the stack of another, which has exited from a coroutine. */
ROUTINE void exits(int unused)
{
    (void)unused;
    syscall(SYS_exit, 0);
}

ROUTINE void *moves_house(void *unused)
{
    swapcontext(&contexts[1], &contexts[0]);
    step(0);
    setcontext(&driver);
    return unused;
}

ROUTINE void adopts_a_stack(void)
{
    static char stack[STACK_BYTES];
    pthread_t thread;
    prepare(0, exits, stack);
    pthread_create(&thread, NULL, moves_house, NULL);
    pthread_join(thread, NULL);
    swapcontext(&driver, &contexts[1]);
}

void swap_stacks(void **save, void *load);
void call_on_stack(void (*routine)(int), void *top);
ASSEMBLY(swap_stacks, SWAP_STACKS);
ASSEMBLY(call_on_stack, CALL_ON_STACK);

static void *own_sp, *other_sp;

ROUTINE void never_finishes(void)
{
    for (;;) {
        step(0);
        swap_stacks(&other_sp, own_sp);
    }
}

ROUTINE void on_borrowed_stack(int first)
{
    read_cells(first, 21);
}

ROUTINE void drives_by_hand(void)
{
    static void *stack[4096] __attribute__((aligned(16)));
    static void *borrowed[4096] __attribute__((aligned(16)));
    other_sp = first_frame(&stack[4096], never_finishes);
    for (int i = 0; i < 7; i++) {
        swap_stacks(&own_sp, other_sp);
        call_on_stack(on_borrowed_stack, &borrowed[4096]);
    }
}

int main(void)
{
    drives_two();
    drives_from_threads();
    adopts_a_stack();
    drives_by_hand();
    return 0;
}
