/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Every round of the outer loop takes 1,000 steps, of which ever more go by the first of two
 * backward branches. With an argument the other steps are left out, and the rounds really grow. */
int main(int argc, char **argv)
{
    (void)argv;
    for (long first = 1; first < 1000; first++) {
        long step = 0, steps = argc > 1 ? first + 1 : 1000;
        __asm__ volatile("1: inc %0; cmp %1, %0; jge 2f; nop; jmp 1b; 2: cmp %2, %0; jl 1b"
                         : "+r"(step)
                         : "r"(first), "r"(steps));
    }
    return 0;
}
