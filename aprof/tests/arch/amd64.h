/* SPDX-License-Identifier: GPL-2.0-or-later */
/* See processor.h. */

IN_PLACE void system_call(long number, long a, const volatile void *b, long c, long d, long e)
{
    register long fourth __asm__("r10") = d;
    register long fifth __asm__("r8") = e;
    register long sixth __asm__("r9") = 0;
    __asm__ volatile("syscall"
                     : "+a"(number)
                     : "D"(a), "S"(b), "d"(c), "r"(fourth), "r"(fifth), "r"(sixth)
                     : "rcx", "r11", "memory");
}

#define trap() __asm__ volatile("ud2")
#define skip_trap(context) ((context)->uc_mcontext.gregs[REG_RIP] += 2)

#define RETURN_INSTRUCTION 0xc3

IN_PLACE void count_up(long first, long steps)
{
    long step = 0;
    __asm__ volatile("1: inc %0; cmp %1, %0; jge 2f; nop; jmp 1b; 2: cmp %2, %0; jl 1b"
                     : "+r"(step)
                     : "r"(first), "r"(steps));
}

#define SWAP_STACKS                                                                                \
    "push %rbx; push %rbp; push %r12; push %r13; push %r14; push %r15\n"                           \
    "mov %rsp, (%rdi); mov %rsi, %rsp\n"                                                           \
    "pop %r15; pop %r14; pop %r13; pop %r12; pop %rbp; pop %rbx; ret"

IN_PLACE void *first_frame(void **top, void (*routine)(void))
{
    top[-2] = (void *)routine;
    return top - 8;
}

#define CALL_ON_STACK                                                                              \
    "push %rbp; mov %rsp, %rbp; mov %rsi, %rsp\n"                                                  \
    "mov %rdi, %rax; xor %edi, %edi; call *%rax; mov %rbp, %rsp; pop %rbp; ret"
