/* SPDX-License-Identifier: GPL-2.0-or-later */
/* See processor.h. */

IN_PLACE void system_call(long number, long a, const volatile void *b, long c, long d, long e)
{
    register long which __asm__("x8") = number;
    register long first __asm__("x0") = a;
    register const volatile void *second __asm__("x1") = b;
    register long third __asm__("x2") = c;
    register long fourth __asm__("x3") = d;
    register long fifth __asm__("x4") = e;
    register long sixth __asm__("x5") = 0;
    __asm__ volatile("svc 0"
                     : "+r"(first)
                     : "r"(which), "r"(second), "r"(third), "r"(fourth), "r"(fifth), "r"(sixth)
                     : "memory");
}

#define trap() __asm__ volatile("udf 0")
#define skip_trap(context) ((context)->uc_mcontext.pc += 4)

#define RETURN_INSTRUCTION 0xd65f03c0

IN_PLACE void count_up(long first, long steps)
{
    long step = 0;
    __asm__ volatile("1: add %0, %0, 1; cmp %0, %1; b.ge 2f; nop; b 1b; 2: cmp %0, %2; b.lt 1b"
                     : "+&r"(step)
                     : "r"(first), "r"(steps)
                     : "cc");
}

#define SWAP_STACKS                                                                                \
    "stp x29, x30, [sp, -96]!; stp x19, x20, [sp, 16]; stp x21, x22, [sp, 32]\n"                   \
    "stp x23, x24, [sp, 48]; stp x25, x26, [sp, 64]; stp x27, x28, [sp, 80]\n"                     \
    "mov x2, sp; str x2, [x0]; mov sp, x1\n"                                                       \
    "ldp x27, x28, [sp, 80]; ldp x25, x26, [sp, 64]; ldp x23, x24, [sp, 48]\n"                     \
    "ldp x21, x22, [sp, 32]; ldp x19, x20, [sp, 16]; ldp x29, x30, [sp], 96; ret"

IN_PLACE void *first_frame(void **top, void (*routine)(void))
{
    top[-11] = (void *)routine;
    return top - 12;
}

#define CALL_ON_STACK                                                                              \
    "stp x29, x30, [sp, -16]!; mov x29, sp; mov sp, x1\n"                                          \
    "mov x2, x0; mov x0, 0; blr x2; mov sp, x29; ldp x29, x30, [sp], 16; ret"
