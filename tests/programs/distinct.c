/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Two quadratic loops for the tests of charts: one around a call, and one around another loop. */
enum { COUNT = 1024 };
static int items[COUNT];

__attribute__((noipa)) int contains(int count, int item)
{
    for (int i = 0; i < count; i++)
        if (items[i] == item)
            return 1;
    return 0;
}

__attribute__((noipa)) void collect(void)
{
    for (int count = 0; count < COUNT; count++)
        if (!contains(count, count + 1)) /* the repeated call </script> */
            items[count] = count + 1;
}

__attribute__((noipa)) void sort_downwards(void)
{
    for (int i = 1; i < COUNT; i++) {
        int item = items[i], at = i;
        for (; at && items[at - 1] < item; at--)
            items[at] = items[at - 1];
        items[at] = item;
    }
}

int main(void)
{
    collect();
    sort_downwards();
    return items[0] != COUNT;
}
