/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A quadratic helper inlined into eight routines, each cheaper than the linear one beside them. */
#include <stdio.h>
#include <stdlib.h>

static inline __attribute__((always_inline)) long count_pairs(const int *items, int count, int gap)
{
    long pairs = 0;
    for (int i = 0; i < count; i++)
        for (int k = 0; k < i; k++)
            pairs += items[i] - items[k] == gap;
    return pairs;
}

#define HOST(gap)                                                                                  \
    __attribute__((noipa)) static long host_##gap(const int *items, int count)                     \
    {                                                                                              \
        return count_pairs(items, count, gap);                                                     \
    }
HOST(1)
HOST(2)
HOST(3)
HOST(4)
HOST(5)
HOST(6)
HOST(7)
HOST(8)

__attribute__((noipa)) static unsigned digest(const int *items, int count)
{
    unsigned hash = 0;
    for (int i = 0; i < count; i++)
        for (int round = 0; round < 5000; round++)
            hash = hash * 31 + items[i];
    return hash;
}

int main(int argc, char **argv)
{
    static int items[1000];
    int count = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 0;
    for (int i = 0; i < count; i++)
        items[i] = i * 7 % 101;
    printf("%u %ld\n", digest(items, count),
           host_1(items, count) + host_2(items, count) + host_3(items, count) +
               host_4(items, count) + host_5(items, count) + host_6(items, count) +
               host_7(items, count) + host_8(items, count));
    return 0;
}
