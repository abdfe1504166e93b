/* SPDX-License-Identifier: GPL-2.0-or-later */
/* spin THREADS: each thread takes one spin lock, which is inlined into four callers. */
#include <pthread.h>
#include <stddef.h>

static int is_held;
static volatile long shared;

static inline __attribute__((always_inline)) void spin_lock(void)
{
    while (__atomic_exchange_n(&is_held, 1, __ATOMIC_ACQUIRE))
        while (__atomic_load_n(&is_held, __ATOMIC_RELAXED))
            ;
}

#define CALLER(name, step)                                                                         \
    __attribute__((noinline)) void name(void)                                                      \
    {                                                                                              \
        spin_lock();                                                                               \
        for (int i = 0; i < 100; i++)                                                              \
            shared += (step);                                                                      \
        __atomic_store_n(&is_held, 0, __ATOMIC_RELEASE);                                           \
    }

CALLER(deposit, 1)
CALLER(withdraw, 2)
CALLER(transfer, 3)
CALLER(audit, 4)

static void *work(void *unused)
{
    for (int i = 0; i < 100000; i++) {
        deposit();
        withdraw();
        transfer();
        audit();
    }
    return unused;
}

int main(int argc, char **argv)
{
    pthread_t other;
    int is_two = argc > 1 && argv[1][0] == '2';
    if (is_two)
        pthread_create(&other, NULL, work, NULL);
    work(NULL);
    return is_two ? pthread_join(other, NULL) : 0;
}
