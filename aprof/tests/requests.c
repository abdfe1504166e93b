/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Declared sizes and regions, balanced or not. */
#include "../aprof.h"
#include "cells.h"

ROUTINE void declares(int size)
{
    read_cells(0, 10);
    APROF_INPUT_SIZE(size);
}

ROUTINE void calls_it(void)
{
    declares(1000);
    declares(2000);
    go_on();
}

ROUTINE void has_regions(void)
{
    read_cells(0, 5);
    APROF_REGION_BEGIN("outer");
    for (int i = 1; i <= 2; i++) {
        APROF_REGION_BEGIN("inner");
        read_cells(100 * i, 10 * i);
        APROF_REGION_END();
    }
    APROF_REGION_END();
    APROF_REGION_BEGIN("declared");
    APROF_INPUT_SIZE(42);
    APROF_REGION_END();
}

ROUTINE void forgets_the_end(void)
{
    APROF_REGION_BEGIN("open");
    read_cells(0, 7);
}

ROUTINE void ends_nothing(void)
{
    APROF_REGION_END();
    read_cells(0, 3);
}

int main(void)
{
    calls_it();
    has_regions();
    for (int i = 0; i < 3; i++) {
        forgets_the_end();
        ends_nothing();
    }
    APROF_REGION_BEGIN((const char *)8);
    return 0;
}
