/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Workloads for tests/analysis/test_causes.py: what is blamed, and what only looks like growth. */
#include "workloads.h"

#include <aprof.h>
#include <math.h>

typedef struct Node {
    struct Node *left, *right;
    int key;
} Node;

APART static Node *new_node(int key, Node *left, Node *right)
{
    Node *node = malloc(sizeof *node);
    *node = (Node){left, right, key};
    return node;
}

APART static Node *balanced(int low, int high)
{
    int middle = (low + high) / 2;
    return low < high ? new_node(middle, balanced(low, middle), balanced(middle + 1, high)) : NULL;
}

APART static long sum_of_tree(const Node *node, int size)
{
    APROF_INPUT_SIZE(size);
    return node ? node->key + sum_of_tree(node->left, size / 2) +
                      sum_of_tree(node->right, (size - 1) / 2)
                : 0;
}

APART static int tree_has(const Node *node, int size, int key)
{
    APROF_INPUT_SIZE(size);
    while (node && node->key != key)
        node = key < node->key ? node->left : node->right;
    return node != NULL;
}

WORKLOAD(declared_sizes_of_trees)
{
    long sum = 0;
    for (int size = 8; size <= n; size += size / 4) {
        const Node *root = balanced(0, size);
        sum += sum_of_tree(root, size);
        for (int i = 0; i < 2000; i++)
            sum += tree_has(root, size, random_below(size));
    }
    return sum;
}

WORKLOAD(tree_of_sorted_keys)
{
    static const Node *root;
    root = balanced(0, n);
    return root->key;
}

APART static long count_bytes(const char *path, long from, long length)
{
    FILE *file = fopen(path, "r");
    long count = 0;
    fseek(file, from, SEEK_SET);
    while (count < length && getc(file) != EOF)
        count++;
    fclose(file);
    return count;
}

static void write_bytes(const char *path, long length)
{
    FILE *file = fopen(path, "w");
    fwrite(memset(take(length), 'x', length), 1, length, file);
    fclose(file);
}

WORKLOAD(file_read_for_each_item)
{
    long sum = 0;
    write_bytes("data", 8L * n);
    for (int i = 0; i < n; i++)
        sum += count_bytes("data", 0, 8L * n); /* guilty: file_read_for_each_item */
    return sum;
}

WORKLOAD(file_read_once_in_parts)
{
    long sum = 0;
    write_bytes("data", 4096L * n);
    for (int i = 0; i < n; i++)
        sum += count_bytes("data", 4096L * i, 4096);
    return sum;
}

APART static long add_up(const int *numbers, int count)
{
    long sum = 0;
    for (int i = 0; i < count; i++)
        sum = sum * 3 + numbers[i]; /* scan: few_long_executions */
    return sum;
}

WORKLOAD(few_long_executions)
{
    const int *numbers = take(n * sizeof(int) * 4000);
    long sum = 0;
    for (int i = 1; i <= n; i++)
        sum += add_up(numbers, i * 4000); /* guilty: few_long_executions */
    return sum;
}

/* A server in small: one loop, and a table of commands of which one is slow. */
static Node *list;

APART static long push_command(int key)
{
    list = new_node(key, NULL, list);
    return 0;
}

APART static long echo_command(int key)
{
    char text[32];
    return snprintf(text, sizeof text, "%d", key);
}

APART static long position_command(int key)
{
    long position = 0;
    for (const Node *node = list; node && node->key != key; node = node->right) /* scan: serve */
        position++;
    return position;
}

APART static long dispatch(int command, int key)
{
    static long (*const commands[])(int) = {push_command, echo_command, position_command,
                                            echo_command};
    return commands[command](key) + 1;
}

WORKLOAD(serve)
{
    long sum = 0;
    for (int i = 0; i < 4 * n; i++)
        sum += dispatch(i % 4, i % 4 ? -1 : i); /* guilty: serve */
    return sum;
}

static int by_value(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

APART static int median(int *numbers, int count)
{
    qsort(numbers, count, sizeof *numbers, by_value); /* scan: running_median */
    return numbers[count / 2];
}

WORKLOAD(running_median)
{
    int *numbers = random_numbers(n, 1 << 20);
    long sum = 0;
    for (int i = 1; i <= n; i++)
        sum += median(numbers, i); /* guilty: running_median */
    return sum;
}

APART static void *checked_realloc(void *old, size_t old_bytes, size_t bytes)
{
    void *fresh = calloc(1, bytes);
    if (!fresh)
        abort();
    if (old)
        memcpy(fresh, old, old_bytes);
    free(old);
    return fresh;
}

APART static int *append(int *numbers, int count)
{
    size_t bytes = count * sizeof(int);
    numbers = checked_realloc(numbers, bytes, bytes + sizeof(int)); /* scan: grow_by_one */
    numbers[count] = count;
    return numbers;
}

WORKLOAD(grow_by_one)
{
    int *numbers = NULL;
    for (int i = 0; i < n; i++)
        numbers = append(numbers, i); /* guilty: grow_by_one */
    free(numbers);
    return n;
}

/* The table has as many chains as the root of its items. */
WORKLOAD(weak_hash)
{
    int chains = (int)sqrt(n);
    Node **table = take(chains * sizeof(Node *));
    long steps = 0;
    for (int i = 0; i < n; i++) {
        Node **chain = &table[random_below(chains)];
        for (const Node *node = *chain; node; node = node->right)
            steps += node->key & 1;
        *chain = new_node(i, NULL, *chain);
    }
    return steps;
}

APART static long words_in(const char *text)
{
    long count = 0;
    for (size_t i = 0; i < strlen(text); i++)
        count += echo_command(text[i]);
    return count;
}

APART static long digits_in(const char *text)
{
    long count = 0;
    for (size_t i = 0; i < strlen(text); i++)
        count += echo_command(text[i] - '0');
    return count;
}

WORKLOAD(one_strlen_loop)
{
    return words_in(memset(take(n + 1), 'x', n));
}

WORKLOAD(two_strlen_loops)
{
    const char *text = memset(take(n + 1), 'x', n);
    return words_in(text) + digits_in(text + n / 3);
}

/* Every handler of a wide table ends in the same scan. */
#define HANDLER(number)                                                                            \
    APART static long handler_##number(int key)                                                    \
    {                                                                                              \
        return position_command(key) + (number);                                                   \
    }
#define EIGHT(each, tens)                                                                          \
    each(tens##0) each(tens##1) each(tens##2) each(tens##3) each(tens##4) each(tens##5)            \
        each(tens##6) each(tens##7)
#define ALL_HANDLERS(each)                                                                         \
    EIGHT(each, 1) EIGHT(each, 2) EIGHT(each, 3) EIGHT(each, 4) EIGHT(each, 5) EIGHT(each, 6)
#define LISTED(number) handler_##number,
ALL_HANDLERS(HANDLER)

WORKLOAD(many_handlers)
{
    static long (*const handlers[])(int) = {ALL_HANDLERS(LISTED)};
    long sum = 0;
    for (int i = 0; i < n; i++) {
        push_command(i);
        int chosen = random_below(sizeof handlers / sizeof *handlers);
        sum += handlers[chosen](-1); /* guilty: many_handlers */
    }
    return sum;
}

/* A compiler loads both neighbours at once, so each load overlaps the one before. */
APART static long swap_neighbours(int *numbers, int count)
{
    long swaps = 0;
    for (int i = 0; i + 1 < count; i++) {
        if (numbers[i] > numbers[i + 1]) {
            int larger = numbers[i];
            numbers[i] = numbers[i + 1];
            numbers[i + 1] = larger;
            swaps = 1;
        }
    }
    return swaps;
}

WORKLOAD(bubble_passes)
{
    int *numbers = random_numbers(n, 1 << 20);
    long swaps = 0;
    for (int i = 0; i < n; i++)
        swaps += swap_neighbours(numbers, n); /* guilty: bubble_passes */
    return swaps;
}

APART static long lines_in(const char *path)
{
    FILE *file = fopen(path, "r");
    long count = 0;
    for (char line[80]; fgets(line, sizeof line, file);)
        count++;
    fclose(file);
    return count;
}

WORKLOAD(lines_read_for_each_item)
{
    FILE *file = fopen("data", "w");
    for (int i = 0; i < 700; i++)
        fprintf(file, "user%d:x:%d\n", i, i);
    fclose(file);
    long sum = 0;
    for (int i = 0; i < n; i++)
        sum += lines_in("data"); /* guilty: lines_read_for_each_item */
    return sum;
}

WORKLOAD(three_loops)
{
    const int *numbers = random_numbers(n, 1000);
    long count = 0;
    for (int i = 0; i < n; i++)
        for (int j = i + 1; j < n; j++)
            for (int k = j + 1; k < n; k++)
                count += numbers[i] + numbers[j] == numbers[k];
    return count;
}

WORKLOAD(shift_down)
{
    int *numbers = random_numbers(n, 1000);
    for (int left = n; left--;)
        memmove(numbers, numbers + 1, left * sizeof *numbers);
    return numbers[0];
}

APART static long stirred(unsigned number)
{
    for (int i = 0; i < 100; i++)
        number = number * 31 + (number >> 7);
    return number;
}

/* Each record is read once, slowly, and they come in order of length. */
WORKLOAD(records_by_length)
{
    const int *numbers = random_numbers(n * n / 2 + n, 1000);
    long sum = 0;
    for (int length = 1; length <= n; numbers += length++)
        for (int i = 0; i < length; i++)
            sum += stirred(numbers[i]);
    return sum;
}
