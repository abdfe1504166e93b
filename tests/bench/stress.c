/* SPDX-License-Identifier: GPL-2.0-or-later */
/* usage: stress forks|code|table N. Jobs whose cost under the tool could outgrow the job itself. */
#include "../../aprof/tests/cells.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PAGE = 4096, THREADS = 40, FORKS = 20 };

static volatile char *table;
static long bytes, stride;
static pthread_barrier_t all_have_read;

/* It stays alive, and so do its stamps. */
static void *reads_table(void *unused)
{
    for (long i = 0; i < bytes; i += stride)
        result = (unsigned char)table[i];
    pthread_barrier_wait(&all_have_read);
    pause();
    return unused;
}

static void share_table(long megabytes, int threads, long step)
{
    bytes = megabytes << 20;
    stride = step;
    table = memset(malloc(bytes), 1, bytes);
    pthread_barrier_init(&all_have_read, NULL, threads + 1);
    for (pthread_t thread; threads--;)
        pthread_create(&thread, NULL, reads_table, NULL);
    pthread_barrier_wait(&all_have_read);
}

/* Each page calls its own last part, and has an address of its own. */
static void run_generated_code(long pages)
{
    static const unsigned char code[] = {0xe8, 1, 0, 0, 0, 0xc3, 0xc3}; /* call +1; ret; ret */
    char *room = mmap(NULL, pages * PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    for (char *page = room; page < room + pages * PAGE; page += PAGE) {
        if (mmap(page, PAGE, PROT_READ | PROT_WRITE | PROT_EXEC,
                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != page)
            exit(1);
        ((void (*)(void))memcpy(page, code, sizeof code))();
        munmap(page, PAGE);
    }
}

int main(int argc, char **argv)
{
    long count = strtol(argv[argc - 1], NULL, 10);
    if (!strcmp(argv[1], "code")) {
        run_generated_code(count);
    } else if (!strcmp(argv[1], "table")) {
        share_table(count, THREADS, PAGE);
    } else {
        share_table(count, 1, 64);
        for (int i = 0; i < FORKS; i++) {
            if (!fork())
                _exit(0);
            wait(NULL);
        }
    }
    return 0;
}
