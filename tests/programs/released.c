/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The program behind tests/data/v7-*.aprof. It has no C library, so its profile is small, yet it
 * gives every kind of record: inlined code, a mangled name, a busy call edge, loops and kernel
 * input. */
enum { SYS_READ = 0, SYS_EXIT = 60, ITEMS = 24 };

static int items[ITEMS] = {1}; /* Valgrind reads no symbols from a file without data */

static inline long system_call(long number, long first, void *second, long third)
{
    __asm__ volatile("syscall"
                     : "+a"(number)
                     : "D"(first), "S"(second), "d"(third)
                     : "rcx", "r11", "memory");
    return number;
}

static inline int mix(int hash, int item)
{
    return hash * 31 + item;
}

__attribute__((noinline)) int status(int hash) __asm__("_Z6statusi");
int status(int hash)
{
    return hash != 0;
}

__attribute__((noinline)) int scan(int count)
{
    int hash = 0;
    for (int i = 0; i < count; i++)
        hash = mix(hash, items[i]);
    return hash;
}

void _start(void)
{
    system_call(SYS_READ, 0, items, sizeof items);
    int hash = 0;
    for (int round = 0; round < 4; round++)
        for (int count = 1; count <= ITEMS; count++)
            hash |= scan(count);
    system_call(SYS_EXIT, status(hash), 0, 0);
}
