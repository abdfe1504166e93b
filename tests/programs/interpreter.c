/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Makes an interpreter's requests by hand, with known work in between. The argument picks a story.
 */
#include <aprof.h>
#include <stdlib.h>
#include <string.h>

enum { MAIN = 1, HELPER, GENERATOR, ITEMS = 1000 };

static volatile int items[ITEMS];
static void *volatile kept;

__attribute__((noinline)) static void search(int count)
{
    for (int i = 0; i < count; i++)
        (void)items[i];
}

/* The helper's backward jump is taken more often, but the loop that counts is this one. */
__attribute__((noinline)) static void compare_all(void)
{
    for (int i = 0; i < ITEMS; i++)
        search(3);
}

static void enter(long function)
{
    (void)APROF_SCRIPT_ENTER(function, 0);
}

static void line(long function, long number)
{
    (void)APROF_SCRIPT_LINE(function, number, 0);
}

static void growing_search(void)
{
    for (int count = 1; count <= ITEMS; count++) {
        line(MAIN, 2);
        line(MAIN, 3);
        search(count);
    }
}

static void unreported_calls(void)
{
    for (int i = 0; i < 3; i++) {
        line(HELPER, 11);
        enter(GENERATOR);
        enter(GENERATOR);
        line(MAIN, 4);
        APROF_SCRIPT_LEAVE(HELPER);
    }
}

static void pauses(void)
{
    line(MAIN, 5);
    APROF_SCRIPT_RESUME();
    APROF_SCRIPT_PAUSE();
    APROF_SCRIPT_PAUSE();
    enter(HELPER);
    APROF_SCRIPT_RESUME();
    search(ITEMS);
    APROF_SCRIPT_RESUME();
    line(MAIN, 6);
    search(ITEMS);
    kept = malloc(12345);
}

/* Returns how many answers were wrong. */
static int bad_requests(void)
{
    APROF_SCRIPT_DEFINE(HELPER, 0, 0, 0, 0);
    APROF_SCRIPT_DEFINE(GENERATOR, 1, 1, -1, 0);
    int wrong = APROF_SCRIPT_ENTER(HELPER, 0) || APROF_SCRIPT_LINE(99, 1, 0) ||
                !APROF_SCRIPT_LINE(GENERATOR, -1, -1);
    for (int i = 0; i < 9; i++)
        APROF_SCRIPT_LEAVE(0);
    return wrong;
}

int main(int argc, char **argv)
{
    search(ITEMS);
    APROF_SCRIPT_DEFINE(MAIN, "main", "/toy/a.toy", 1, 0);
    APROF_SCRIPT_DEFINE(HELPER, "helper", "/toy/a.toy", 10, 0);
    APROF_SCRIPT_DEFINE(GENERATOR, "items", "/toy/b.toy", 1,
                        APROF_SCRIPT_GENERATOR | APROF_SCRIPT_LIBRARY);
    enter(MAIN);
    const char *story = argv[argc - 1];
    if (!strcmp(story, "search"))
        growing_search();
    else if (!strcmp(story, "unreported"))
        unreported_calls();
    else if (!strcmp(story, "helper"))
        compare_all();
    else if (!strcmp(story, "pauses"))
        pauses();
    else
        return bad_requests();
    APROF_SCRIPT_LEAVE(MAIN);
    return 0;
}
