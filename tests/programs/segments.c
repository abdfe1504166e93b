/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A deep recursion, for -fsplit-stack. With an argument, it is left by longjmp. */
#include <setjmp.h>

static jmp_buf out;
static int jumps;

static __attribute__((noipa)) long descends(long depth)
{
    volatile char frame[200];
    frame[0] = 1;
    if (!depth && jumps)
        longjmp(out, 1);
    return depth ? descends(depth - 1) + frame[0] : 0;
}

int main(int argc, char **argv)
{
    (void)argv;
    jumps = argc > 1;
    return !setjmp(out) && descends(20000) != 20000;
}
