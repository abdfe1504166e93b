/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Linear and n log n work in C that resembles a growth bug in some way. */
#include "workloads.h"

#include <search.h>

APART static long sum_of(const int *a, int n)
{
    long sum = 0;
    for (int i = 0; i < n; i++)
        sum += a[i] ^ i;
    return sum;
}

APART static int position_of(const int *a, int n, int value)
{
    int i = 0;
    while (i < n && a[i] != value)
        i++;
    return i;
}

APART static int *counting(int n)
{
    int *a = take(n * sizeof *a);
    for (int i = 0; i < n; i++)
        a[i] = i;
    return a;
}

WORKLOAD(fixed_table_in_order)
{
    const int *table = counting(400);
    long sum = 0;
    for (int i = 0; i < n; i++)
        sum += position_of(table, 400, i % 400);
    return sum;
}

WORKLOAD(fixed_table_sorted_requests)
{
    const int *table = counting(200);
    long sum = 0;
    for (int i = 0; i < n; i++)
        sum += position_of(table, 200, (int)(200L * i / n));
    return sum;
}

WORKLOAD(fixed_table_inlined)
{
    const int *table = counting(1000), *requests = random_numbers(n, 1000);
    long sum = 0;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < 1000 && table[j] != requests[i]; j++)
            sum += j;
    return sum;
}

WORKLOAD(window_that_fills)
{
    const int *a = random_numbers(n, 100);
    long sum = 0;
    for (int i = 0; i < n; i++)
        sum += i < 1000 ? sum_of(a, i) : sum_of(a + i - 1000, 1000);
    return sum;
}

WORKLOAD(small_vocabulary)
{
    int *known = take(300 * sizeof *known), count = 0;
    for (int i = 0; i < n; i++) {
        int word = random_below(300);
        if (position_of(known, count, word) == count)
            known[count++] = word;
    }
    return count;
}

WORKLOAD(passes_over_everything)
{
    const int *a = random_numbers(n, 100);
    long sum = 0;
    for (int pass = 0; pass < 200; pass++)
        sum += sum_of(a, n);
    return sum;
}

static int side_of(int cells)
{
    int side = 1;
    while (side * side < cells)
        side++;
    return side;
}

WORKLOAD(rows_of_a_square_image)
{
    int side = side_of(n);
    const int *image = random_numbers(side * side, 256);
    long sum = 0;
    for (long row = 0; row < side; row++)
        sum += sum_of(image + row * side, side);
    return sum;
}

WORKLOAD(transpose_a_square_image)
{
    int side = side_of(n), *turned = take(sizeof(int) * side * side);
    const int *image = random_numbers(side * side, 256);
    for (int row = 0; row < side; row++)
        for (int column = 0; column < side; column++)
            turned[column * side + row] = image[row * side + column];
    return turned[1];
}

APART static long sum_records(const int *a, int n)
{
    long sum = 0;
    for (int at = 0, length = 1; at + length <= n; at += length++)
        sum += sum_of(a + at, length);
    return sum;
}

WORKLOAD(records_of_growing_length)
{
    return sum_records(random_numbers(n, 100), n);
}

APART static void insertion_sort(int *a, int n)
{
    for (int i = 1; i < n; i++) {
        int value = a[i], j = i;
        for (; j > 0 && a[j - 1] > value; j--)
            a[j] = a[j - 1];
        a[j] = value;
    }
}

WORKLOAD(sort_short_blocks)
{
    int *a = random_numbers(n, 1 << 30);
    for (int at = 0, length; at + 128 <= n; at += length)
        insertion_sort(a + at, length = 2 + random_below(126));
    return a[0];
}

static int by_value(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

WORKLOAD(sort_and_search)
{
    int *a = random_numbers(n, 1 << 20);
    qsort(a, n, sizeof *a, by_value);
    long found = 0;
    for (int i = 0; i < n; i++)
        found += bsearch(&i, a, n, sizeof *a, by_value) != NULL;
    return found;
}

WORKLOAD(balanced_tree)
{
    int *a = random_numbers(n, 1 << 30);
    void *root = NULL;
    long sum = 0;
    for (int i = 0; i < n; i++)
        sum += **(int **)tsearch(&a[i], &root, by_value);
    return sum;
}

WORKLOAD(shell_sort)
{
    int *a = random_numbers(n, 1 << 30);
    for (int gap = n / 2; gap; gap = gap == 2 ? 1 : gap * 5 / 11) {
        for (int i = gap; i < n; i++) {
            int value = a[i], j = i;
            for (; j >= gap && a[j - gap] > value; j -= gap)
                a[j] = a[j - gap];
            a[j] = value;
        }
    }
    return a[0];
}

WORKLOAD(sieve)
{
    char *crossed = take(n + 1);
    long primes = 0;
    for (int i = 2; i <= n; i++) {
        primes += !crossed[i];
        for (int multiple = 2 * i; !crossed[i] && multiple <= n; multiple += i)
            crossed[multiple] = 1;
    }
    return primes;
}

WORKLOAD(array_that_doubles)
{
    int *a = NULL, room = 0;
    for (int i = 0; i < n; i++) {
        if (i == room) {
            int *larger = take((room = 2 * room + 1) * sizeof *a);
            for (int k = 0; k < i; k++)
                larger[k] = a[k] + 1;
            a = larger;
        }
        a[i] = i;
    }
    return a ? a[0] : 0;
}

WORKLOAD(spill_past_a_limit)
{
    const int *a = random_numbers(n, 100);
    long sum = 0;
    for (int i = 5000; i + 50 < n; i++)
        sum += sum_of(a + i, 50);
    return sum;
}

WORKLOAD(format_and_parse)
{
    char line[64];
    long sum = 0;
    for (int i = 0; i < n; i++) {
        snprintf(line, sizeof line, "%d %g", i * 31, i / 7.0);
        sum += strtol(line, NULL, 10);
    }
    return sum;
}
