/* SPDX-License-Identifier: GPL-2.0-or-later */
// An activation that longjmp or an exception cuts short is one call, and the next is unharmed.
#include "cells.h"

#include <csetjmp>

static jmp_buf mark;

ROUTINE void afterwards()
{
    read_cells(0, 77);
}

ROUTINE void sinks(int depth)
{
    if (depth == 0)
        longjmp(mark, 1);
    if (depth > 0)
        sinks(depth - 1);
    go_on();
}

// The jump lands in one of several activations of the same routine.
ROUTINE void marks_halfway(int depth)
{
    if (depth != 3 || !setjmp(mark))
        depth ? marks_halfway(depth - 1) : sinks(4);
    else
        afterwards();
    go_on();
}

ROUTINE void cleans_up()
{
    read_cells(100, 11);
}

struct Guard {
    ~Guard()
    {
        cleans_up();
    }
};

ROUTINE void throws(int depth)
{
    Guard guard;
    if (depth == 0)
        throw 1;
    if (depth > 0)
        throws(depth - 1);
}

ROUTINE void rethrows()
{
    try {
        throws(2);
    } catch (int) {
        afterwards();
        throw;
    }
}

ROUTINE void catches()
{
    try {
        rethrows();
    } catch (...) {
        afterwards();
    }
}

ROUTINE void keeps(volatile char *array)
{
    *array = 1;
}

// The stack pointer is put back at the end of each round, as longjmp would.
ROUTINE void has_arrays(int rounds)
{
    for (int i = 1; i <= rounds; i++) {
        volatile char array[100 * i];
        keeps(array);
        read_cells(0, 9);
    }
}

int main()
{
    for (int i = 0; i < 10; i++) {
        marks_halfway(5);
        catches();
        has_arrays(4);
    }
    return 0;
}
