/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A buffer that the kernel fills again is input again, and one that it sends is read. The system
 * calls are made in place, so that no size includes the C library's own reads. */
#include "cells.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <sys/mman.h>
#include <sys/msg.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

ROUTINE void uses(int count)
{
    read_cells(0, count);
}

ROUTINE void refills(int fd)
{
    for (int i = 0; i < 10; i++) {
        system_call(SYS_read, fd, cells, 400, 0, 0);
        uses(100);
    }
}

ROUTINE void gets_less_than_asked(int fd)
{
    read_cells(0, 100);
    system_call(SYS_read, fd, cells, 400, 0, 0);
    read_cells(0, 100);
}

ROUTINE void sends(int fd, long bytes)
{
    system_call(SYS_write, fd, cells, bytes, 0, 0);
}

/* A list of nothing but constants might be copied from the program's data, which is input. */
ROUTINE void sends_parts(int fd, int *from)
{
    struct iovec parts[] = {{from, 2048}, {from + 4096, 8192}};
    system_call(SYS_writev, fd, parts, 2, 0, 0);
}

ROUTINE void sends_messages(int fd, int *from)
{
    struct iovec parts[] = {{from, 40}, {from + 100, 80}};
    struct mmsghdr messages[2] = {0};
    for (int i = 0; i < 2; i++) {
        messages[i].msg_hdr.msg_iov = &parts[i];
        messages[i].msg_hdr.msg_iovlen = 1;
    }
    system_call(SYS_sendmmsg, fd, messages, 2, 0, 0);
}

/* Reads a buffer of 1,000 cells before and after the call, so its size is 1,000 and what was
 * filled. */
#define FILLS(name, ...)                                                                           \
    ROUTINE void name(long first)                                                                  \
    {                                                                                              \
        read_cells(0, 1000);                                                                       \
        __VA_ARGS__;                                                                               \
        read_cells(0, 1000);                                                                       \
    }

FILLS(receives, system_call(SYS_recvfrom, first, cells, 4000, 0, 0))
FILLS(receives_a_part, system_call(SYS_recvfrom, first, cells, 8, MSG_TRUNC, 0))
FILLS(discards, system_call(SYS_recvfrom, first, cells, 4000, MSG_TRUNC, 0))
FILLS(splices, struct iovec part = {(void *)cells, 4000};
      system_call(SYS_vmsplice, first, &part, 1, 0, 0))
FILLS(gets_a_cut_address, socklen_t room = 4;
      system_call(SYS_getsockname, first, cells, (long)&room, 0, 0))
FILLS(selects, struct timespec wait = {0};
      system_call(SYS_pselect6, first, cells, 0, 0, (long)&wait))

ROUTINE void fails_to_send(void)
{
    system_call(SYS_msgsnd, -1, cells, 4000, 0, 0);
}

/* One end of a TCP connection, on which 40 bytes have come. */
static int connection_with_data(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t length = sizeof address;
    int server = socket(AF_INET, SOCK_STREAM, 0), client = socket(AF_INET, SOCK_STREAM, 0);
    if (bind(server, (void *)&address, length) || listen(server, 1) ||
        getsockname(server, (void *)&address, &length) || connect(client, (void *)&address, length))
        _exit(1);
    system_call(SYS_write, client, cells, 40, 0, 0);
    return accept(server, NULL, NULL);
}

static void move_less_than_the_buffers_hold(int socket)
{
    int pipe_ends[2], connection = connection_with_data();
    if (pipe(pipe_ends))
        _exit(1);
    receives(socket);
    receives_a_part(socket);
    discards(connection);
    system_call(SYS_write, pipe_ends[1], cells, 12, 0, 0);
    splices(pipe_ends[0]);
    gets_a_cut_address(connection);
    write_cells(0, 1);
    selects(1);
    fails_to_send();
}

ROUTINE void names_a_file(void)
{
    system_call(SYS_faccessat, AT_FDCWD, cells, 0, 0, 0);
}

ROUTINE void maps(int fd, int flags)
{
    for (int i = 0; i < 3; i++) {
        system_call(SYS_mmap, (long)cells, (void *)4096, PROT_READ | PROT_WRITE, MAP_FIXED | flags,
                    fd);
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
    sends_parts(pipe_ends[1], (int *)cells);
    sends_messages(sockets[0], (int *)cells);
    move_less_than_the_buffers_hold(sockets[1]);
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
