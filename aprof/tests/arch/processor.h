/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The assembly that tests for every processor need. Each processor's header defines:
 *
 * system_call()          makes one in place, with five arguments and a sixth of 0
 * trap(), skip_trap()    an illegal instruction, and how its handler steps over it
 * RETURN_INSTRUCTION     as a number, to be stored in generated code
 * count_up()             takes `steps` rounds, those below `first` by another backward branch
 * SWAP_STACKS            swap_stacks(save, load), a switch as coroutine libraries write it
 * first_frame()          the stack pointer with which that starts a routine on a new stack
 * CALL_ON_STACK          call_on_stack(routine, top), which calls routine(0) on a borrowed stack */
#ifndef APROF_TESTS_ARCH_PROCESSOR_H
#define APROF_TESTS_ARCH_PROCESSOR_H

#define IN_PLACE static inline __attribute__((always_inline))
#define ASSEMBLY(name, body)                                                                       \
    __asm__(".text\n.type " #name ", %function\n" #name ":\n" body "\n.size " #name ", .-" #name)

#if defined(__x86_64__)
#include "amd64.h"
#elif defined(__aarch64__)
#include "arm64.h"
#endif

#endif
