/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Growth bugs in C. */
#include "workloads.h"

#include <pthread.h>
#include <search.h>

typedef struct Node {
    struct Node *next;
    long value;
} Node;

APART static char *random_text(int n)
{
    char *text = take(n + 1);
    for (int i = 0; i < n; i++)
        text[i] = (char)(random_below(6) ? 'a' + random_below(26) : ' ');
    return text;
}

APART static char **numbered_names(int n)
{
    char **names = take(n * sizeof *names);
    for (int i = 0; i < n; i++)
        snprintf(names[i] = take(16), 16, "k%x", i * 40503);
    return names;
}

APART static void append(Node **list, long value)
{
    while (*list)
        list = &(*list)->next;
    *list = take(sizeof(Node));
    (*list)->value = value;
}

WORKLOAD(append_by_walking)
{
    Node *list = NULL;
    for (int i = 0; i < n; i++)
        append(&list, i); /* guilty: append_by_walking */
    return list ? list->value : 0;
}

APART static int index_of(char **names, int count, const char *name)
{
    int i = 0;
    while (i < count && strcmp(names[i], name) != 0)
        i++;
    return i;
}

WORKLOAD(intern_in_a_list)
{
    char **names = numbered_names(n), **known = take(n * sizeof *known);
    int count = 0;
    for (int i = 0; i < n; i++) {
        char *name = names[random_below(3) ? i : random_below(i + 1)];
        if (index_of(known, count, name) == count) /* guilty: intern_in_a_list */
            known[count++] = name;
    }
    return count;
}

WORKLOAD(join_by_searching)
{
    char **names = numbered_names(n);
    long sum = 0;
    for (int i = 0; i < n; i++)
        sum += index_of(names, n, names[i * 7919L % n]); /* guilty: join_by_searching */
    return sum;
}

WORKLOAD(compare_all_names)
{
    char **names = numbered_names(n);
    long twins = 0;
    for (int i = 0; i < n; i++)
        for (int j = i + 1; j < n; j++)
            twins += strcmp(names[i], names[j]) == 0; /* guilty: compare_all_names */
    return twins;
}

WORKLOAD(strlen_in_condition)
{
    char *text = random_text(n);
    for (size_t i = 0; i < strlen(text); i++) /* guilty: strlen_in_condition */
        if (text[i] == ' ')
            text[i] = '_';
    return text[0];
}

WORKLOAD(squeeze_by_moving)
{
    char *text = random_text(n), *end = text + n;
    for (char *at = text; (at = strchr(at, ' ')); end--)
        memmove(at, at + 1, end - at); /* guilty: squeeze_by_moving */
    return end - text;
}

APART static long line_number(const char *text, int offset)
{
    long line = 1;
    for (int i = 0; i < offset; i++)
        line += text[i] == ' ';
    return line;
}

APART static long token_position(const char *text, int offset)
{
    return 2 * line_number(text, offset) + 1;
}

WORKLOAD(count_lines_from_the_top)
{
    const char *text = random_text(n);
    long sum = 0;
    for (int i = 0; i < n; i += 5)
        sum += token_position(text, i); /* guilty: count_lines_from_the_top */
    return sum;
}

WORKLOAD(insertion_sort_inline)
{
    int *a = random_numbers(n, 1 << 30);
    for (int i = 1; i < n; i++) {
        int value = a[i], j = i;
        for (; j > 0 && a[j - 1] > value; j--) /* guilty: insertion_sort_inline */
            a[j] = a[j - 1];
        a[j] = value;
    }
    return a[0];
}

static inline int holds(const int *a, int count, int value)
{
    for (int i = 0; i < count; i++) /* guilty: dedupe_inlined */
        if (a[i] == value)
            return 1;
    return 0;
}

WORKLOAD(dedupe_inlined)
{
    int *a = random_numbers(n, 8 * n), kept = 0;
    for (int i = 0; i < n; i++)
        if (!holds(a, kept, a[i]))
            a[kept++] = a[i];
    return kept;
}

WORKLOAD(rank_against_all)
{
    const int *a = random_numbers(n, 1 << 30);
    long sum = 0;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            sum += a[j] < a[i] ? i : 1; /* guilty: rank_against_all */
    return sum;
}

APART static void add_to_table(Node **table, long key)
{
    Node **slot = &table[key % 64];
    while (*slot && (*slot)->value != key)
        slot = &(*slot)->next;
    if (!*slot)
        (*slot = take(sizeof(Node)))->value = key;
}

WORKLOAD(table_that_never_grows)
{
    Node **table = take(64 * sizeof *table);
    for (int i = 0; i < n; i++)
        add_to_table(table, random_below(1 << 30)); /* guilty: table_that_never_grows */
    return table[0] != NULL;
}

static int by_value(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

WORKLOAD(sort_after_each_insert)
{
    int *a = random_numbers(n, 1 << 20);
    long sum = 0;
    for (int i = 1; i <= n; i++) {
        qsort(a, i, sizeof *a, by_value); /* guilty: sort_after_each_insert */
        sum += a[i / 2];
    }
    return sum;
}

WORKLOAD(library_linear_search)
{
    int *a = random_numbers(n, 1 << 30), *set = take(n * sizeof *set);
    size_t count = 0;
    for (int i = 0; i < n; i++)
        lsearch(&a[i], set, &count, sizeof *a, by_value); /* guilty: library_linear_search */
    return (long)count;
}

WORKLOAD(fill_the_environment)
{
    char **names = numbered_names(n);
    long sum = 0;
    for (int i = 0; i < n; i++)
        sum += setenv(names[i], "1", 1); /* guilty: fill_the_environment */
    return sum;
}

WORKLOAD(clear_more_each_time)
{
    char *seen = take(16L * n);
    for (int i = 1; i < n; i++) {
        memset(seen, 0, 16L * i); /* guilty: clear_more_each_time */
        seen[i] = 1;
        __asm__ volatile("" : : "r"(seen) : "memory");
    }
    return seen[0];
}

APART static void first_pivot_sort(int *a, int n)
{
    if (n < 2)
        return;
    int below = 0;
    for (int i = 1; i < n; i++) {
        if (a[i] < a[0]) {
            int moved = a[++below];
            a[below] = a[i];
            a[i] = moved;
        }
    }
    int pivot = a[0];
    a[0] = a[below];
    a[below] = pivot;
    first_pivot_sort(a + below + 1, n - below - 1);
    first_pivot_sort(a, below);
}

WORKLOAD(quicksort_of_sorted)
{
    int *a = take(n * sizeof *a);
    for (int i = 0; i < n; i++)
        a[i] = i;
    first_pivot_sort(a, n);
    return a[0];
}

APART static long parse_rest(const char *text)
{
    long left = (long)strlen(text);
    return left < 4 ? left : (left ^ parse_rest(text + 4)) / 2;
}

WORKLOAD(recursion_that_rescans)
{
    return parse_rest(random_text(n));
}

APART static void *fill_a_list(void *count)
{
    Node *list = NULL;
    for (int i = 0; i < *(int *)count; i++)
        append(&list, i); /* guilty: lists_in_threads */
    return list;
}

WORKLOAD(lists_in_threads)
{
    pthread_t threads[3];
    for (int i = 0; i < 3; i++) {
        pthread_create(&threads[i], NULL, fill_a_list, &n);
        pthread_join(threads[i], NULL);
    }
    return n;
}

WORKLOAD(all_triples)
{
    const int *a = random_numbers(n, 1000);
    long count = 0;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++)
                count += a[i] + a[j] == a[k]; /* guilty: all_triples */
    return count;
}

APART static int glob_matches(const char *pattern, const char *text)
{
    if (*pattern == '*')
        return glob_matches(pattern + 1, text) || (*text && glob_matches(pattern, text + 1));
    return *pattern == *text && (!*text || glob_matches(pattern + 1, text + 1));
}

WORKLOAD(backtracking_glob)
{
    char *pattern = take(n + 2), *text = take(n + 1);
    memset(pattern, '*', n);
    pattern[n] = 'b';
    memset(text, 'a', n);
    return glob_matches(pattern, text);
}
