/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A tail callee is a child, and an endless chain of them takes bounded memory. */
#include "cells.h"

#include <stdlib.h>

ROUTINE void last(void)
{
    read_cells(200, 10);
}

ROUTINE void middle(void (*next)(void))
{
    read_cells(100, 20);
    next();
}

ROUTINE void first(void)
{
    read_cells(0, 30);
    middle(last);
}

ROUTINE void rock(long turns);

ROUTINE void scissors(long turns)
{
    rock(turns - 1);
}

ROUTINE void paper(long turns)
{
    scissors(turns);
}

ROUTINE void rock(long turns)
{
    if (turns)
        paper(turns);
}

ROUTINE int through_a_stub(int value)
{
    return rand_r((unsigned *)&cells[value]);
}

ROUTINE __attribute__((cold)) void rarely(void)
{
    read_cells(1000, 5);
}

ROUTINE void has_a_cold_part(int count)
{
    for (int i = 0; i < count; i++) {
        if (cells[2000 + i]) {
            rarely();
            result = cells[3000];
        }
    }
}

int main(void)
{
    for (int i = 0; i < 3; i++) {
        first();
        result = through_a_stub(i);
    }
    rock(1000000);
    cells[2003] = 1;
    has_a_cold_part(50);
    return 0;
}
