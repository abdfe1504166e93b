/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A test suite and a server in one. Its arguments are actions, each NAME or NAME=NUMBER. With
 * none, it reads them from stdin, and answers each. */
#include <aprof.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <valgrind/callgrind.h>

#define APART __attribute__((noinline))

static int items[1 << 16];
static volatile long sink;

APART int contains(int count, int item)
{
    for (int i = 0; i < count; i++)
        if (items[i] == item) /* the scan */
            return 1;
    return 0;
}

APART void test_distinct(int n)
{
    for (int i = 0; i < n; i++)
        items[i] = contains(i, i) ? -1 : i; /* the loop */
}

APART void test_again(int n)
{
    for (int i = 0; i < n; i++) {
        sink += contains(i, -i - 1);
        items[i] = i;
    }
}

APART void test_pairs(int n)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < i; j++)
            sink += items[j];
}

APART void test_sum(int n)
{
    for (int i = 0; i < n; i++)
        sink += i;
}

/* Adds `n` items to those of the latest call, or with a negative number to none. */
APART void test_append(int n)
{
    static int count;
    count = n < 0 ? 0 : count;
    for (int end = count + abs(n); count < end; count++)
        items[count] = contains(count, -2) ? -1 : count;
}

/* With a negative number, it is nearly all other work. */
APART void test_mixed(int n)
{
    test_distinct(abs(n));
    if (n < 0)
        test_sum(n * n * 50);
}

APART void handle(int n)
{
    sink += items[n & 0xff];
}

static void requests(int n)
{
    for (int i = 0; i < n; i++)
        handle(i);
}

APART void nest(int n)
{
    if (n)
        nest(n - 1);
    test_sum(1000);
    sink++;
}

static void region(int n)
{
    APROF_REGION_BEGIN("request");
    test_distinct(n);
    APROF_REGION_END();
}

static void *in_thread(void *n)
{
    test_distinct(*(int *)n);
    return NULL;
}

static void thread(int n)
{
    pthread_t other;
    pthread_create(&other, NULL, in_thread, &n);
    pthread_join(other, NULL);
}

static void *outlive(void *unused)
{
    printf("%d\n", getpid());
    fflush(stdout);
    for (;;)
        pause();
    return unused;
}

static void leave_to_a_thread(void)
{
    pthread_t other;
    pthread_create(&other, NULL, outlive, NULL);
    pthread_exit(NULL);
}

static void dump_on_signal(int number)
{
    APROF_DUMP();
    _exit(number);
}

static void worker(int n)
{
    if (fork())
        return;
    test_pairs(n);
    printf("%d\n", getpid());
    fflush(stdout);
    pause();
}

static void steer(const char *name)
{
    if (!strcmp(name, "start"))
        APROF_START_INSTRUMENTATION();
    else if (!strcmp(name, "stop"))
        APROF_STOP_INSTRUMENTATION();
    else if (!strcmp(name, "toggle"))
        APROF_TOGGLE_COLLECT();
    else if (!strcmp(name, "zero"))
        APROF_ZERO_STATS();
    else if (!strcmp(name, "dump"))
        APROF_DUMP();
    else if (!strcmp(name, "callgrind-toggle"))
        CALLGRIND_TOGGLE_COLLECT;
    else if (!strcmp(name, "deaf"))
        signal(SIGTERM, SIG_IGN);
    else if (!strcmp(name, "dump-at-the-end"))
        signal(SIGTERM, dump_on_signal);
    else if (!strcmp(name, "leave"))
        leave_to_a_thread();
    else if (!strcmp(name, "hang"))
        pause();
}

APART void act(char *name)
{
    static const struct {
        const char *name;
        void (*run)(int);
    } actions[] = {{"distinct", test_distinct}, {"again", test_again},  {"pairs", test_pairs},
                   {"sum", test_sum},           {"requests", requests}, {"nest", nest},
                   {"region", region},          {"thread", thread},     {"worker", worker},
                   {"append", test_append},     {"mixed", test_mixed}};
    char *number = strchr(name, '=');
    if (!number) {
        steer(name);
        return;
    }
    *number++ = '\0';
    for (size_t i = 0; i < sizeof actions / sizeof *actions; i++)
        if (!strcmp(name, actions[i].name))
            actions[i].run((int)strtol(number, NULL, 10)); /* the dispatch */
}

int main(int argc, char **argv)
{
    char line[100];
    for (int i = 1; i < argc; i++)
        act(memcpy(line, argv[i], strlen(argv[i]) + 1));
    while (argc == 1 && fgets(line, sizeof line, stdin)) {
        line[strcspn(line, "\n")] = '\0';
        act(line);
        if (strcmp(line, "worker") != 0)
            printf("%d\n", getpid());
        fflush(stdout);
    }
    return 0;
}
