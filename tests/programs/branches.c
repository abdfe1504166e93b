/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Every round of the outer loop takes 1,000 steps, of which ever more go by the first of two
 * backward branches. With an argument the other steps are left out, and the rounds really grow. */
#include "../../aprof/tests/arch/processor.h"

int main(int argc, char **argv)
{
    (void)argv;
    for (long first = 1; first < 1000; first++)
        count_up(first, argc > 1 ? first + 1 : 1000);
    return 0;
}
