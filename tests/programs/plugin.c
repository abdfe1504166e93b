/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A library whose one routine, NAME, has the size SIZE. */
#include "../../aprof/tests/cells.h"

#ifndef NAME
#define NAME plugin
#define SIZE 1
#endif

ROUTINE void NAME(void)
{
    read_cells(0, SIZE);
}

void (*const entry)(void) = NAME;
