/* SPDX-License-Identifier: GPL-2.0-or-later */
/* join HOW N M: joins two tables by nested loops (l) or by an index (i); or makes the first one
 * distinct (d), which is quadratic. */
#include <stdlib.h>

enum { KEYS = 1 << 16 };
static int left[KEYS], right[KEYS];
static char is_there[KEYS];

__attribute__((noipa)) static void load(int *table, int count, int step)
{
    for (int i = 0; i < count; i++)
        table[i] = i * step % KEYS;
}

__attribute__((noipa)) static int by_loops(const int *a, int n, const int *b, int m)
{
    int matches = 0;
    for (int i = 0; i < n; i++)
        for (int k = 0; k < m; k++)
            matches += a[i] == b[k];
    return matches;
}

__attribute__((noipa)) static int by_index(int n, int m)
{
    int matches = 0;
    for (int i = 0; i < n; i++)
        is_there[left[i]] = 1;
    for (int k = 0; k < m; k++)
        matches += is_there[right[k]];
    return matches;
}

int main(int argc, char **argv)
{
    if (argc != 4)
        return 2;
    int n = (int)strtol(argv[2], NULL, 10), m = (int)strtol(argv[3], NULL, 10);
    load(left, n, 3);
    load(right, m, 5);
    if (*argv[1] == 'i')
        return !by_index(n, m);
    return !(*argv[1] == 'l' ? by_loops(left, n, right, m) : by_loops(left, n, left, n));
}
