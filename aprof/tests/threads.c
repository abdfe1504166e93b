/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A cell that another thread has written since this one last touched it is input again. */
#include "cells.h"

#include <pthread.h>
#include <unistd.h>

static int to_producer[2], to_consumer[2];

static void pass(const int *pipe_ends)
{
    result = write(pipe_ends[1], "", 1);
}

static void await(const int *pipe_ends)
{
    char token;
    result = read(pipe_ends[0], &token, 1);
}

ROUTINE void produces(void)
{
    write_cells(0, 8);
}

ROUTINE void consumes(void)
{
    read_cells(0, 10);
}

ROUTINE void fails_to_lock(void)
{
    int expected = -1;
    result =
        __atomic_compare_exchange_n(&cells[9], &expected, 0, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
}

static void *producer(void *unused)
{
    for (int i = 0; i < 100; i++) {
        await(to_producer);
        produces();
        fails_to_lock();
        pass(to_consumer);
    }
    return unused;
}

ROUTINE void *short_lived(void *unused)
{
    read_cells(5000, 30);
    write_cells(5000, 20);
    return unused;
}

ROUTINE void exits_deep(int depth)
{
    if (depth == 0)
        pthread_exit(NULL);
    if (depth > 0)
        exits_deep(depth - 1);
    go_on();
}

static void *exiting(void *unused)
{
    exits_deep(9);
    return unused;
}

int main(void)
{
    pthread_t thread;
    if (pipe(to_producer) || pipe(to_consumer))
        return 1;
    pthread_create(&thread, NULL, producer, NULL);
    for (int i = 0; i < 100; i++) {
        pass(to_producer);
        await(to_consumer);
        consumes();
    }
    pthread_join(thread, NULL);
    for (int i = 0; i < 1000; i++) {
        pthread_create(&thread, NULL, i ? short_lived : exiting, NULL);
        pthread_join(thread, NULL);
    }
    return 0;
}
