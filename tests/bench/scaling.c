/* SPDX-License-Identifier: GPL-2.0-or-later */
/* usage: scaling input|depth|threads|sizes N. Does ten times the work for ten times N. */
#include "../../aprof/tests/cells.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

ROUTINE void scans(const volatile int *data, long count)
{
    for (long i = 0; i < count; i++)
        result = data[i];
}

/* Each level reads a cell that the outermost one saw first. */
ROUTINE void descends(const volatile int *data, long depth)
{
    result = data[depth];
    if (depth)
        descends(data, depth - 1);
    go_on();
}

ROUTINE void *works(void *unused)
{
    read_cells(0, 1000);
    return unused;
}

int main(int argc, char **argv)
{
    long count = strtol(argv[argc - 1], NULL, 10);
    int *data = calloc(count + 1, sizeof *data);
    scans(data, count + 1);
    if (!strcmp(argv[1], "input")) {
        for (int round = 0; round < 10; round++)
            scans(data, count);
    } else if (!strcmp(argv[1], "depth")) {
        for (int round = 0; round < 10; round++)
            descends(data, count);
    } else if (!strcmp(argv[1], "sizes")) {
        descends(data, count);
    } else {
        pthread_t threads[100];
        for (long i = 0; i < count + 100; i++) {
            if (i >= 100)
                pthread_join(threads[i % 100], NULL);
            if (i < count)
                pthread_create(&threads[i % 100], NULL, works, NULL);
        }
    }
    free(data);
    return 0;
}
