/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Maps pages of generated code next to each other, calls them, and unmaps them out of order. */
#include "../../aprof/tests/cells.h"

#include <stddef.h>
#include <sys/mman.h>

ROUTINE void calls(void (*code)(void))
{
    code();
    go_on();
}

int main(void)
{
    enum { PAGE = 4096, PAGES = 40 };
    char *pages[PAGES];
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < PAGES; i++) {
            pages[i] = mmap(NULL, PAGE, PROT_READ | PROT_WRITE | PROT_EXEC,
                            MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
            *(unsigned *)pages[i] = RETURN_INSTRUCTION;
            __builtin___clear_cache(pages[i], pages[i] + sizeof(unsigned));
            for (int older = 0; older <= i; older++)
                calls((void (*)(void))pages[older]);
        }
        for (int i = 0; i < PAGES; i++)
            munmap(pages[i * 7 % PAGES], PAGE);
    }
    return 0;
}
