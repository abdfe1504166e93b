/* SPDX-License-Identifier: GPL-2.0-or-later */
/* With -DLIBRARY, a library whose own loop is quadratic; without, a program that calls it once. */
int tags_count_distinct(const int *tags, int count);

#ifdef LIBRARY

__attribute__((noinline)) int tags_has(const int *tags, int count, int tag)
{
    while (count && tags[count - 1] != tag)
        count--;
    return count != 0;
}

int tags_count_distinct(const int *tags, int count)
{
    int distinct = 0;
    for (int i = 0; i < count; i++)
        distinct += !tags_has(tags, i, tags[i]);
    return distinct;
}

#else

int main(void)
{
    enum { COUNT = 2000 };
    static int tags[COUNT];
    for (int i = 0; i < COUNT; i++)
        tags[i] = i;
    return tags_count_distinct(tags, COUNT) != COUNT;
}

#endif
