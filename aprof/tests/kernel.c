/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A buffer that the kernel fills again is input again, and one that it sends is read. The system
 * calls are made in place, so that no size includes the C library's own reads. */
#include "cells.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

static inline __attribute__((always_inline)) void call(long number, long a, const volatile void *b,
                                                       long c, long d, long e)
{
    register long fourth __asm__("r10") = d;
    register long fifth __asm__("r8") = e;
    register long sixth __asm__("r9") = 0;
    __asm__ volatile("syscall"
                     : "+a"(number)
                     : "D"(a), "S"(b), "d"(c), "r"(fourth), "r"(fifth), "r"(sixth)
                     : "rcx", "r11", "memory");
}

ROUTINE void uses(int count)
{
    read_cells(0, count);
}

ROUTINE void refills(int fd)
{
    for (int i = 0; i < 10; i++) {
        call(SYS_read, fd, cells, 400, 0, 0);
        uses(100);
    }
}

ROUTINE void gets_less_than_asked(int fd)
{
    read_cells(0, 100);
    call(SYS_read, fd, cells, 400, 0, 0);
    read_cells(0, 100);
}

ROUTINE void sends(int fd, long bytes)
{
    call(SYS_write, fd, cells, bytes, 0, 0);
}

ROUTINE void sends_parts(int fd)
{
    struct iovec parts[] = {{(void *)cells, 2048}, {(void *)&cells[4096], 8192}};
    call(SYS_writev, fd, parts, 2, 0, 0);
}

ROUTINE void sends_messages(int fd)
{
    struct iovec parts[] = {{(void *)cells, 40}, {(void *)&cells[100], 80}};
    struct mmsghdr messages[2] = {0};
    for (int i = 0; i < 2; i++) {
        messages[i].msg_hdr.msg_iov = &parts[i];
        messages[i].msg_hdr.msg_iovlen = 1;
    }
    call(SYS_sendmmsg, fd, messages, 2, 0, 0);
}

ROUTINE void names_a_file(void)
{
    call(SYS_access, (long)cells, NULL, 0, 0, 0);
}

ROUTINE void maps(int fd, int flags)
{
    for (int i = 0; i < 3; i++) {
        call(SYS_mmap, (long)cells, (void *)4096, PROT_READ | PROT_WRITE, MAP_FIXED | flags, fd);
        read_cells(0, 50);
    }
}

ROUTINE void reads_far_away(const volatile int *page)
{
    result = page[0] + page[1023];
}

int main(int argc, char **argv)
{
    int pipe_ends[2];
    int sockets[2];
    int file = open(argv[argc - 1], O_RDONLY);
    if (pipe2(pipe_ends, O_NONBLOCK) || socketpair(AF_UNIX, SOCK_DGRAM, 0, sockets))
        return 1;
    fcntl(pipe_ends[1], F_SETPIPE_SZ, 4096);
    refills(file);
    sends(pipe_ends[1], 28);
    gets_less_than_asked(pipe_ends[0]);
    sends(-1, 1L << 40);
    sends_parts(pipe_ends[1]);
    sends_messages(sockets[0]);
    cells[0] = cells[1] = 'a' * 0x01010101;
    cells[2] = 0;
    names_a_file();
    maps(file, MAP_PRIVATE);
    maps(-1, MAP_PRIVATE | MAP_ANONYMOUS);
    void *high = mmap((void *)0x7e0000000000, 4096, PROT_READ,
                      MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (high == MAP_FAILED)
        return 1;
    reads_far_away(high);
    return 0;
}
