/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The program behind tests/data/v7-findings.aprof and v7-bins.aprof: three quadratics, no C
 * library. */
enum { SYS_EXIT = 60, ITEMS = 700 };

static volatile int items[ITEMS] = {1};
static volatile int sink;

__attribute__((noipa)) static int scan(int count)
{
    int hash = 0;
    for (int i = 0; i < count; i++)
        hash = hash * 31 + items[i];
    return hash;
}

__attribute__((noipa)) static void climb(void)
{
    for (int i = 0; i < ITEMS; i++)
        sink = scan(i / 8 * 8);
}

__attribute__((noipa)) static int total(void)
{
    int sum = 0;
    for (int i = 0; i < ITEMS; i++)
        sum += items[i];
    return sum;
}

__attribute__((noipa)) static void rescan(void)
{
    for (int i = 0; i < ITEMS; i++)
        sink = total();
}

__attribute__((noipa)) static void nest(void)
{
    for (int i = 0; i < ITEMS; i++)
        for (int k = 0; k < i; k++)
            sink += items[k];
}

void _start(void)
{
    climb();
    rescan();
    nest();
    __asm__ volatile("syscall" : : "a"(SYS_EXIT), "D"(0));
}
