/* SPDX-License-Identifier: GPL-2.0-or-later */
/* usage: short_file copy|fill|name. Uses a mapping of a file that ends halfway through it. A
 * handler extends the file a page at a time, and the program prints a hash of the bytes that
 * result. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { PAGE = 4096, MAPPED = 64 * PAGE };

static int file;
static long length = MAPPED / 2;

static void extend(int signal)
{
    (void)signal;
    length += PAGE;
    if (ftruncate(file, length))
        _exit(1);
}

int main(int argc, char **argv)
{
    file = open("mapped", O_RDWR | O_CREAT | O_TRUNC, 0600);
    if (ftruncate(file, length))
        return 1;
    char *bytes = mmap(NULL, MAPPED, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    for (long i = 0; i < length; i++)
        bytes[i] = (char)(i * i / 7 | 1);
    if (!strcmp(argv[argc - 1], "name"))
        return access(bytes + length, F_OK) == 0 || printf("%s\n", strerror(errno)) < 0;
    (void)signal(SIGBUS, extend);
    char *to = bytes + 3;
    const char *from = bytes + 5000;
    long count = 25000;
    if (!strcmp(argv[argc - 1], "copy"))
        __asm__ volatile("rep movsq" : "+D"(to), "+S"(from), "+c"(count) : : "memory");
    else
        __asm__ volatile("rep stosq" : "+D"(to), "+c"(count) : "a"(0x0102030405060708) : "memory");
    unsigned long hash = 0;
    for (long i = 0; i < length; i++)
        hash = hash * 31 + (unsigned char)bytes[i];
    return printf("%ld %td %td %lx\n", count, to - bytes, from - bytes, hash) < 0;
}
