/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A handler is a root of its own, wherever its stack is and however it ends. */
#include "cells.h"

#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <ucontext.h>

static sigjmp_buf escape;
static volatile sig_atomic_t ticks;

static void handle(int number, void (*handler)(int, siginfo_t *, void *), int flags)
{
    struct sigaction action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO | flags};
    sigaction(number, &action, NULL);
}

#define HANDLER(name)                                                                              \
    ROUTINE void name(int number __attribute__((unused)), siginfo_t *info __attribute__((unused)), \
                      void *context __attribute__((unused)))

HANDLER(returns)
{
    read_cells(1000, 40);
}

HANDLER(raises_another)
{
    (void)raise(SIGUSR1);
    go_on();
}

HANDLER(jumps_out)
{
    siglongjmp(escape, 1);
}

HANDLER(on_tick)
{
    ticks = 1;
}

HANDLER(skips_the_trap)
{
    skip_trap((ucontext_t *)context);
}

HANDLER(unprotects)
{
    mprotect((void *)&cells[8192], 4096, PROT_READ | PROT_WRITE);
}

ROUTINE void traps(void)
{
    read_cells(0, 10);
    trap();
    read_cells(10, 10);
}

ROUTINE void faults(void)
{
    read_cells(8190, 6);
}

ROUTINE void never_ends(void)
{
    read_cells(8185, 100);
}

ROUTINE void raises(int number)
{
    (void)raise(number);
    go_on();
}

ROUTINE void waits_for_a_tick(void)
{
    while (!ticks)
        read_cells(0, 25);
    read_cells(0, 25);
}

ROUTINE void afterwards(void)
{
    read_cells(0, 33);
}

ROUTINE void tries_each(int flags)
{
    handle(SIGUSR1, returns, flags);
    handle(SIGUSR2, raises_another, flags);
    handle(SIGHUP, jumps_out, flags);
    handle(SIGILL, skips_the_trap, flags);
    handle(SIGSEGV, unprotects, flags);
    handle(SIGALRM, on_tick, flags);
    for (volatile int i = 0; i < 5; i++) {
        raises(SIGUSR2);
        if (!sigsetjmp(escape, 1))
            raises(SIGHUP);
        afterwards();
        traps();
        mprotect((void *)&cells[8192], 4096, PROT_NONE);
        faults();
    }
    handle(SIGSEGV, jumps_out, flags);
    mprotect((void *)&cells[8192], 4096, PROT_NONE);
    if (!sigsetjmp(escape, 1))
        never_ends();
    ticks = 0;
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 20000}, NULL);
    waits_for_a_tick();
}

int main(void)
{
    char above[1 << 16];
    static char elsewhere[1 << 16];
    tries_each(0);
    sigaltstack(&(stack_t){.ss_sp = above, .ss_size = sizeof above}, NULL);
    tries_each(SA_ONSTACK);
    sigaltstack(&(stack_t){.ss_sp = elsewhere, .ss_size = sizeof elsewhere}, NULL);
    tries_each(SA_ONSTACK);
    return 0;
}
