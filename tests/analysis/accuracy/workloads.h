/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The frame of a program of small workloads, each run as `PROG NAME N`. A workload returns a number
 * that depends on all its work, so that the compiler keeps it. cases.py says what each must give;
 * a comment "guilty: NAME" marks the line that a finding must name. */
#ifndef WORKLOADS_H
#define WORKLOADS_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define APART __attribute__((noipa))
#define WORKLOAD(name)                                                                             \
    APART static long name(int n);                                                                 \
    __attribute__((constructor)) static void enrol_##name(void)                                    \
    {                                                                                              \
        workload_names[workload_count] = #name;                                                    \
        workloads[workload_count++] = name;                                                        \
    }                                                                                              \
    APART static long name(int n)

static const char *workload_names[64];
static long (*workloads[64])(int);
static int workload_count;

static inline int random_below(int limit)
{
    static unsigned long long seed = 88172645463325252ULL;
    seed ^= seed << 13;
    seed ^= seed >> 7;
    seed ^= seed << 17;
    return (int)((seed >> 20) % (unsigned)limit);
}

/* Zeroed memory that lasts to the end of the run. */
static inline void *take(size_t bytes)
{
    static char heap[64 << 20] __attribute__((aligned(64)));
    static size_t used;
    used += (bytes + 15) & ~(size_t)15;
    if (used > sizeof heap)
        abort();
    return heap + sizeof heap - used;
}

APART __attribute__((unused)) static int *random_numbers(int n, int limit)
{
    int *numbers = (int *)take(n * sizeof(int));
    for (int i = 0; i < n; i++)
        numbers[i] = random_below(limit);
    return numbers;
}

int main(int argc, char **argv)
{
    for (int i = 0; argc == 3 && i < workload_count; i++)
        if (strcmp(argv[1], workload_names[i]) == 0)
            return printf("%ld\n", workloads[i]((int)strtol(argv[2], NULL, 10))) < 0;
    return 2;
}

#endif
