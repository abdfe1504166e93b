/* SPDX-License-Identifier: GPL-2.0-or-later */
/* runner PROGRAM ARGUMENT...: runs the program once for each argument, as CTest would. */
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    for (int i = 2; i < argc; i++) {
        if (!fork())
            _exit(execl(argv[1], argv[1], argv[i], NULL));
        wait(NULL);
    }
    return 0;
}
