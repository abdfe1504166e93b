/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Balances OpenMP threads with aprof's predictions. schedule.sh shows the whole recipe.
 *
 * The batch has two kinds of task whose costs grow differently, so their sizes alone do not tell
 * which is costliest. Threads that start the costliest tasks first finish closer together.
 *
 *   schedule train      runs small tasks of both kinds, for aprof to profile
 *   schedule list       prints the batch, a routine and a size on each line
 *   schedule [COSTS]    runs the batch; with a file of one predicted cost a task, costliest first
 */
#include <aprof.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* A task computes its data, so the cells that it reads say nothing: it declares its size. */
__attribute__((noinline)) static long close_pairs(long n)
{
    APROF_INPUT_SIZE(n);
    long count = 0;
    for (long i = 0; i < n; i++)
        for (long j = 0; j < i; j++)
            count += labs(i * i % 1009 - j * j % 1009) < 3;
    return count;
}

__attribute__((noinline)) static long checksum(long n)
{
    APROF_INPUT_SIZE(n);
    long sum = 0;
    for (long i = 0; i < n; i++)
        sum = (sum * 31 + i) % 1000003;
    return sum;
}

typedef struct {
    long (*run)(long);
    long size;
    double predicted;
} Task;

static Task batch[] = {
    {checksum, 2250000, 0}, {close_pairs, 1500, 0}, {checksum, 3000000, 0}, {close_pairs, 2000, 0},
    {checksum, 1750000, 0}, {close_pairs, 1000, 0}, {checksum, 3750000, 0}, {close_pairs, 2500, 0},
    {checksum, 1250000, 0}, {close_pairs, 1750, 0}, {checksum, 2500000, 0}, {close_pairs, 4000, 0},
};
enum { TASKS = sizeof batch / sizeof *batch, THREADS = 4, TRAINING_SIZES = 12 };

static long train(void)
{
    long result = 0;
#pragma omp parallel for num_threads(THREADS) reduction(+ : result)
    for (long i = 1; i <= TRAINING_SIZES; i++)
        result += close_pairs(20 * i) + checksum(2000 * i);
    return result;
}

static int costlier_first(const void *a, const void *b)
{
    double first = ((const Task *)a)->predicted;
    double second = ((const Task *)b)->predicted;
    return (first < second) - (first > second);
}

static int order_by_costs(const char *path)
{
    FILE *costs = fopen(path, "r");
    int count = 0;
    for (char line[64]; costs && count < TASKS && fgets(line, sizeof line, costs); count++)
        batch[count].predicted = strtod(line, NULL);
    if (costs)
        fclose(costs);
    qsort(batch, TASKS, sizeof *batch, costlier_first);
    return count == TASKS;
}

static double thread_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void run_batch(void)
{
    long result = 0;
    double all = 0, busiest = 0;
#pragma omp parallel num_threads(THREADS) reduction(+ : result, all) reduction(max : busiest)
    {
        double start = thread_seconds();
#pragma omp for schedule(dynamic, 1) nowait
        for (int i = 0; i < TASKS; i++)
            result += batch[i].run(batch[i].size);
        all = busiest = thread_seconds() - start;
    }
    printf("result %ld; the busiest of %d threads did %.0f%% of the work; order:", result, THREADS,
           100 * busiest / all);
    for (int i = 0; i < TASKS; i++)
        printf(" %ld", batch[i].size);
    putchar('\n');
}

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "train") == 0)
        return train() < 0;
    if (argc > 1 && strcmp(argv[1], "list") == 0) {
        for (int i = 0; i < TASKS; i++)
            printf("%s %ld\n", batch[i].run == checksum ? "checksum" : "close_pairs",
                   batch[i].size);
        return 0;
    }
    if (argc > 1 && !order_by_costs(argv[1])) {
        fprintf(stderr, "%s must hold %d costs, one on each line\n", argv[1], TASKS);
        return 2;
    }
    run_batch();
    return 0;
}
