/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Routines whose growth in the cells that they read is known; the start of each name says which.
 *
 *   growth        calls each at 24 sizes
 *   growth far    calls each, but for the exponential ones, with ten times its largest input */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIZES = 24, ROOM = 1 << 20 };

static int a[ROOM];
static volatile int scratch[ROOM];

#define ROUTINE(name) __attribute__((noipa)) static long name(int n)

static inline long busy(long x, int rounds)
{
    for (; rounds; rounds--)
        __asm__ volatile("" : "+r"(x));
    return x;
}

static inline long total(int n)
{
    long sum = 0;
    for (int i = 0; i < n; i++)
        sum += a[i];
    return sum;
}

static inline long inversions(int n)
{
    long count = 0;
    for (int i = 0; i < n; i++)
        for (int j = i + 1; j < n; j++)
            count += a[i] > a[j];
    return count;
}

static inline int side_of(int n)
{
    int side = 1;
    while ((side + 1) * (side + 1) <= n)
        side++;
    return side;
}

ROUTINE(constant_sample)
{
    long sum = 0;
    for (int i = 0; i < 5000; i++)
        sum += a[i * 7 % n];
    return sum;
}

ROUTINE(log_probes_after_a_sample)
{
    long sum = 0;
    for (int i = 0; i < 30000; i++)
        sum += a[i % n];
    for (int span = n; span > 1; span = span * 7 / 8)
        sum += busy(span, 6000);
    return sum;
}

ROUTINE(linear_sum)
{
    return total(n);
}
ROUTINE(linear_after_set_up)
{
    return busy(n, 40000) + total(n);
}

ROUTINE(linear_histogram)
{
    for (int i = 0; i < 1024; i++)
        scratch[i] = 0;
    for (int i = 0; i < n; i++)
        scratch[a[i] % 1024]++;
    return scratch[0];
}

ROUTINE(linear_monotonic_stack)
{
    int top = 0;
    for (int i = 0; i < n; i++) {
        while (top && scratch[top - 1] < a[i])
            top--;
        scratch[top++] = a[i];
    }
    return top;
}

ROUTINE(linear_formatting)
{
    char digits[16];
    long length = 0;
    for (int i = 0; i < n; i++)
        length += snprintf(digits, sizeof digits, "%d", a[i]);
    return length;
}

ROUTINE(linear_copy)
{
    return memmove(a + ROOM / 2, a, n * sizeof *a) != NULL;
}

ROUTINE(linear_halving)
{
    long sum = 0;
    for (; n; n /= 2)
        sum += total(n);
    return sum;
}

ROUTINE(linear_uneven)
{
    long sum = 0;
    for (int i = 0; i < n; i++)
        sum += busy(i, a[i] % 32 ? 2 : 200);
    return sum;
}

ROUTINE(linear_union_find)
{
    for (int i = 0; i < n; i++)
        scratch[i] = i;
    for (int i = 0; i < n; i++) {
        int root = a[i] % (i + 1);
        while (scratch[root] != root)
            root = scratch[root];
        scratch[i] = root;
    }
    return scratch[n - 1];
}

static int by_value(const void *x, const void *y)
{
    return *(const int *)x - *(const int *)y;
}

ROUTINE(nlogn_qsort)
{
    qsort(a, n, sizeof *a, by_value);
    return a[0];
}

__attribute__((noipa)) static void quicksort(int *part, int n)
{
    while (n > 1) {
        int pivot = part[n / 2], low = 0, high = n - 1;
        while (low <= high) {
            while (part[low] < pivot)
                low++;
            while (part[high] > pivot)
                high--;
            if (low <= high) {
                int moved = part[low];
                part[low++] = part[high];
                part[high--] = moved;
            }
        }
        quicksort(part, high + 1);
        part += low;
        n -= low;
    }
}

ROUTINE(nlogn_quicksort)
{
    quicksort(a, n);
    return a[0];
}

ROUTINE(nlogn_fenwick)
{
    for (int i = 0; i <= n; i++)
        scratch[i] = 0;
    for (int i = 0; i < n; i++)
        for (int k = 1 + a[i] % n; k <= n; k += k & -k)
            scratch[k]++;
    return scratch[n];
}

ROUTINE(nlogn_butterflies)
{
    for (int span = 1; span < n; span *= 2)
        for (int i = 0; i < n; i++)
            if ((i ^ span) < n)
                a[i] ^= a[i ^ span] >> 1;
    return a[0];
}

ROUTINE(nlogn_harmonic)
{
    long sum = 0;
    for (int step = 1; step <= n; step++)
        for (int i = step - 1; i < n; i += step)
            sum += a[i];
    return sum;
}

ROUTINE(nlogn_search_tree)
{
    long depths = 0;
    for (long i = 0; i < n; i++) {
        scratch[2 * i] = scratch[2 * i + 1] = 0;
        volatile int *link = &scratch[a[i] > a[0]];
        for (; i && *link; depths++)
            link = &scratch[2 * *link + (a[i] > a[*link])];
        *link = (int)i;
    }
    return depths;
}

ROUTINE(nlogn_behind_a_heavy_pass)
{
    long sum = busy(n, 20 * n);
    quicksort(a, n);
    return sum;
}

ROUTINE(n15_matrix_square)
{
    long sum = 0;
    int side = side_of(n);
    for (int i = 0; i < side; i++)
        for (int j = 0; j < side; j++)
            for (int k = 0; k < side; k++)
                sum += a[i * side + k] ^ a[k * side + j];
    return sum;
}

ROUTINE(n15_pairs_in_each_row)
{
    long sum = 0;
    int side = side_of(n);
    for (int row = 0; row < side; row++)
        for (int i = 0; i < side; i++)
            for (int j = 0; j < i; j++)
                sum += a[row * side + i] < a[row * side + j];
    return sum;
}

ROUTINE(n15_blocks)
{
    long sum = 0;
    for (int i = 0, side = side_of(n); i < n; i += side)
        sum += total(n - i);
    return sum;
}

ROUTINE(n2_inversions)
{
    return inversions(n);
}
ROUTINE(n2_behind_a_heavy_pass)
{
    return busy(n, 400 * n) + inversions(n);
}
ROUTINE(n2_after_set_up)
{
    return busy(n, 100000) + inversions(n);
}

ROUTINE(n2_bubble_sort)
{
    for (int moved = 1; moved; n--) {
        moved = 0;
        for (int i = 1; i < n; i++) {
            if (a[i - 1] > a[i]) {
                moved = a[i] + 1;
                a[i] = a[i - 1];
                a[i - 1] = moved - 1;
            }
        }
    }
    return a[0];
}

ROUTINE(n2_rising_subsequence)
{
    for (int i = 0; i < n; i++) {
        scratch[i] = 1;
        for (int j = 0; j < i; j++)
            if (a[j] < a[i] && scratch[j] >= scratch[i])
                scratch[i] = scratch[j] + 1;
    }
    return scratch[n - 1];
}

ROUTINE(n2_shift_out)
{
    for (; n; n--)
        memmove(a, a + 1, n * sizeof *a);
    return a[0];
}

ROUTINE(n3_prefix_inversions)
{
    long sum = 0;
    for (; n; n--)
        sum += inversions(n);
    return sum;
}

ROUTINE(n3_triangles)
{
    long count = 0;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; a[i] < a[j] && k < n; k++)
                count += a[i] + a[j] > a[k];
    return count;
}

ROUTINE(exp_subsets)
{
    long count = 0;
    for (long set = 0; set < 1L << n; set++) {
        long sum = 0;
        for (int i = 0; i < n; i++)
            sum += (set >> i & 1) * a[i];
        count += sum % 7 == 0;
    }
    return count;
}

ROUTINE(exp_towers)
{
    return n ? (exp_towers(n - 1) + a[n - 1]) % 1000 ^ exp_towers(n - 1) : 0;
}

static const struct {
    long (*routine)(int);
    int least, most;
} routines[] = {
    {constant_sample, 20, 3000},
    {log_probes_after_a_sample, 20, 3000},
    {linear_sum, 10, 5000},
    {linear_after_set_up, 10, 5000},
    {linear_histogram, 10, 5000},
    {linear_monotonic_stack, 10, 5000},
    {linear_formatting, 10, 1000},
    {linear_copy, 10, 20000},
    {linear_halving, 10, 5000},
    {linear_uneven, 20, 5000},
    {linear_union_find, 10, 5000},
    {nlogn_qsort, 10, 3000},
    {nlogn_quicksort, 10, 5000},
    {nlogn_fenwick, 10, 5000},
    {nlogn_butterflies, 10, 5000},
    {nlogn_harmonic, 10, 5000},
    {nlogn_search_tree, 10, 5000},
    {nlogn_behind_a_heavy_pass, 10, 5000},
    {n15_matrix_square, 16, 2500},
    {n15_pairs_in_each_row, 16, 2500},
    {n15_blocks, 16, 4000},
    {n2_inversions, 8, 400},
    {n2_behind_a_heavy_pass, 8, 400},
    {n2_after_set_up, 8, 400},
    {n2_bubble_sort, 8, 400},
    {n2_rising_subsequence, 8, 400},
    {n2_shift_out, 30, 2000},
    {n3_prefix_inversions, 4, 70},
    {n3_triangles, 4, 50},
    {exp_subsets, 2, 14},
    {exp_towers, 2, 16},
};

__attribute__((noipa)) static void shuffle(int n)
{
    static unsigned long long seed = 1;
    for (int i = 0; i <= n; i++) {
        seed = seed * 2862933555777941757ULL + 3037000493ULL;
        a[i] = (int)(seed >> 44);
    }
}

int main(int argc, __attribute__((unused)) char **argv)
{
    long sum = 0;
    for (size_t r = 0; r < sizeof routines / sizeof *routines; r++) {
        int least = routines[r].least, most = routines[r].most;
        for (int step = argc > 1 ? SIZES - 1 : 0; step < SIZES; step++) {
            int n = (int)lround(least * pow((double)most / least, step / (SIZES - 1.0)));
            n *= argc > 1 && least > 2 ? 10 : 1;
            shuffle(n);
            sum += routines[r].routine(n);
        }
    }
    return printf("%ld\n", sum) < 0;
}
