/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One program in several releases. -DROUNDS=110 makes it a tenth costlier, and -DPAIRWISE makes
 * `tally` quadratic. */
#include <stdio.h>
#include <stdlib.h>

#ifndef ROUNDS
#define ROUNDS 100
#endif

__attribute__((noipa)) static unsigned digest(const int *items, int count)
{
    unsigned hash = 0;
    for (int i = 0; i < count; i++)
        hash = hash * 31 + items[i];
    return hash;
}

__attribute__((noipa)) static unsigned seal(const int *items, int count)
{
    unsigned hash = 0;
    for (int round = 0; round < ROUNDS * 10; round++)
        hash += digest(items, count);
    return hash;
}

__attribute__((noipa)) static unsigned tally(const int *items, int count)
{
    unsigned sum = 0;
    for (int i = 0; i < count; i++) {
        sum += items[i];
#ifdef PAIRWISE
        for (int k = 0; k < i; k++)
            sum += items[k] == items[i];
#endif
    }
    return sum;
}

int main(int argc, char **argv)
{
    static int items[100000];
    int count = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 1000;
    for (int i = 0; i < count; i++)
        items[i] = i * 7 % 101;
    unsigned result = seal(items, count);
    for (int part = 1; part <= 16; part++)
        result += tally(items, count * part / 16);
    printf("%u\n", result);
    return 0;
}
