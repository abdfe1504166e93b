/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A small log analyser, with a bug that only shows on long logs. See whether aprof finds it:
 *
 *     cc -O2 -g demo.c -o demo
 *     aprof run -- ./demo [REQUESTS]
 * It makes up a web server's log, loads it, and prints the median and the slowest response. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_REQUESTS = 12000, LONGEST_LINE = 64 };

typedef struct {
    char page[32];
    char status[4];
    long micros;
} Request;

char *make_log(long count)
{
    static const char *const pages[] = {"/", "/search", "/cart", "/login", "/api/orders"};
    char *log = malloc(count * LONGEST_LINE + 1);
    char *end = log;
    unsigned long seed = 2026;
    for (long i = 0; log && i < count; i++) {
        seed = (seed * 1103515245 + 12345) % 2147483648;
        end += snprintf(end, LONGEST_LINE, "GET %s %d %lu\n", pages[seed / 7 % 5],
                        seed % 50 ? 200 : 404, 300 + seed / 256 % 90000);
    }
    return log;
}

/* Reads one request from each line, and returns how many there were. */
long load_requests(char *log, Request *requests, long room)
{
    long count = 0;
    for (int used = 0; count < room; count++) {
        Request *request = &requests[count];
        if (sscanf(log, " GET %31s %3s%n", request->page, request->status, &used) != 2)
            break;
        request->micros = strtol(log + used, &log, 10);
    }
    return count;
}

static int faster_first(const void *a, const void *b)
{
    long first = ((const Request *)a)->micros;
    long second = ((const Request *)b)->micros;
    return (first > second) - (first < second);
}

void print_summary(Request *requests, long count)
{
    long missing = 0;
    for (long i = 0; i < count; i++)
        missing += strcmp(requests[i].status, "404") == 0;
    qsort(requests, count, sizeof *requests, faster_first);
    printf("%ld requests, %ld not found; median %ld us, slowest %ld us for %s\n", count, missing,
           requests[count / 2].micros, requests[count - 1].micros, requests[count - 1].page);
}

int main(int argc, char **argv)
{
    long wanted = argc > 1 ? strtol(argv[1], NULL, 10) : DEFAULT_REQUESTS;
    if (wanted < 1 || wanted > 10000000) {
        fprintf(stderr, "usage: %s [REQUESTS, from 1 to 10000000]\n", argv[0]);
        return 2;
    }
    char *log = make_log(wanted);
    Request *requests = calloc(wanted, sizeof *requests);
    long count = log && requests ? load_requests(log, requests, wanted) : 0;
    if (count)
        print_summary(requests, count);
    free(requests);
    free(log);
    return !count;
}
