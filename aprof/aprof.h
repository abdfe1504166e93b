/* Client requests of aprof, the input-sensitive profiler. Outside Valgrind each costs a few
 * instructions and does nothing; with -DNVALGRIND they are compiled out.
 *
 * This file alone, which you compile into your program, is under the following licence.
 * SPDX-License-Identifier: BSD-3-Clause
 *
 * Copyright (C) 2026 the aprof developers.
 *
 * Redistribution and use in source and binary forms, with or without modification, are permitted
 * provided that the following conditions are met:
 *
 * 1. Redistributions of source code must retain the above copyright notice, this list of
 *    conditions and the following disclaimer.
 * 2. Redistributions in binary form must reproduce the above copyright notice, this list of
 *    conditions and the following disclaimer in the documentation and/or other materials provided
 *    with the distribution.
 * 3. Neither the name of the copyright holder nor the names of its contributors may be used to
 *    endorse or promote products derived from this software without specific prior written
 *    permission.
 *
 * THIS SOFTWARE IS PROVIDED BY THE COPYRIGHT HOLDERS AND CONTRIBUTORS "AS IS" AND ANY EXPRESS OR
 * IMPLIED WARRANTIES, INCLUDING, BUT NOT LIMITED TO, THE IMPLIED WARRANTIES OF MERCHANTABILITY AND
 * FITNESS FOR A PARTICULAR PURPOSE ARE DISCLAIMED. IN NO EVENT SHALL THE COPYRIGHT HOLDER OR
 * CONTRIBUTORS BE LIABLE FOR ANY DIRECT, INDIRECT, INCIDENTAL, SPECIAL, EXEMPLARY, OR CONSEQUENTIAL
 * DAMAGES (INCLUDING, BUT NOT LIMITED TO, PROCUREMENT OF SUBSTITUTE GOODS OR SERVICES; LOSS OF USE,
 * DATA, OR PROFITS; OR BUSINESS INTERRUPTION) HOWEVER CAUSED AND ON ANY THEORY OF LIABILITY,
 * WHETHER IN CONTRACT, STRICT LIABILITY, OR TORT (INCLUDING NEGLIGENCE OR OTHERWISE) ARISING IN ANY
 * WAY OUT OF THE USE OF THIS SOFTWARE, EVEN IF ADVISED OF THE POSSIBILITY OF SUCH DAMAGE.
 */
#ifndef APROF_H
#define APROF_H

/* Valgrind's own tree has its header at the top; elsewhere it is in a folder. */
#if defined(__has_include)
#if __has_include("valgrind.h")
#include "valgrind.h"
#endif
#endif
#ifndef VG_USERREQ_TOOL_BASE
#include <valgrind/valgrind.h>
#endif

/* Compiled programs hold these numbers: add to the end, and change none. */
typedef enum {
    VG_USERREQ__APROF_INPUT_SIZE = VG_USERREQ_TOOL_BASE('A', 'P'),
    VG_USERREQ__APROF_REGION_BEGIN,
    VG_USERREQ__APROF_REGION_END,
    VG_USERREQ__APROF_DUMP,
    VG_USERREQ__APROF_START_INSTRUMENTATION,
    VG_USERREQ__APROF_STOP_INSTRUMENTATION,
    VG_USERREQ__APROF_TOGGLE_COLLECT,
    VG_USERREQ__APROF_ZERO_STATS,
    VG_USERREQ__APROF_SCRIPT_DEFINE,
    VG_USERREQ__APROF_SCRIPT_ENTER,
    VG_USERREQ__APROF_SCRIPT_LINE,
    VG_USERREQ__APROF_SCRIPT_LEAVE,
    VG_USERREQ__APROF_SCRIPT_PAUSE,
    VG_USERREQ__APROF_SCRIPT_RESUME
} Vg_AprofClientRequest;

/* Records the current call or region under the input size n, instead of the measured one. Its
 * callers' sizes are still measured. If the compiler may inline the function, use a region. */
#define APROF_INPUT_SIZE(n)                                                                        \
    VALGRIND_DO_CLIENT_REQUEST_STMT(VG_USERREQ__APROF_INPUT_SIZE, (n), 0, 0, 0, 0)

/* Profiles the code up to the matching APROF_REGION_END as a call of a routine with this name.
 * Regions nest, and each must end in the call that began it. */
#define APROF_REGION_BEGIN(name)                                                                   \
    VALGRIND_DO_CLIENT_REQUEST_STMT(VG_USERREQ__APROF_REGION_BEGIN, (name), 0, 0, 0, 0)

#define APROF_REGION_END()                                                                         \
    VALGRIND_DO_CLIENT_REQUEST_STMT(VG_USERREQ__APROF_REGION_END, 0, 0, 0, 0, 0)

/* Writes the profile so far, with the calls in progress as they stand. Each later dump, and the
 * end of the run, replaces it. */
#define APROF_DUMP() VALGRIND_DO_CLIENT_REQUEST_STMT(VG_USERREQ__APROF_DUMP, 0, 0, 0, 0, 0)

/* Start and stop measuring in the whole process; see --instr-atstart=no. While it is stopped, the
 * program runs about as fast as Valgrind can. Each switch has all code translated again. */
#define APROF_START_INSTRUMENTATION()                                                              \
    VALGRIND_DO_CLIENT_REQUEST_STMT(VG_USERREQ__APROF_START_INSTRUMENTATION, 0, 0, 0, 0, 0)
#define APROF_STOP_INSTRUMENTATION()                                                               \
    VALGRIND_DO_CLIENT_REQUEST_STMT(VG_USERREQ__APROF_STOP_INSTRUMENTATION, 0, 0, 0, 0, 0)

/* Turns the counting of this thread's cost on if it is off, and off if it is on; see
 * --collect-atstart=no. It is cheap, and makes the program no faster. */
#define APROF_TOGGLE_COLLECT()                                                                     \
    VALGRIND_DO_CLIENT_REQUEST_STMT(VG_USERREQ__APROF_TOGGLE_COLLECT, 0, 0, 0, 0, 0)

/* Forgets all that this process has measured so far. The calls in progress go on from zero. */
#define APROF_ZERO_STATS()                                                                         \
    VALGRIND_DO_CLIENT_REQUEST_STMT(VG_USERREQ__APROF_ZERO_STATS, 0, 0, 0, 0, 0)

/* ---- For the authors of interpreters. From the first of these requests on, the profile of the
 * process is in the script's functions and lines, and what it measured before is dropped. */

#define APROF_SCRIPT_LIBRARY 1   /* the function is not the user's own */
#define APROF_SCRIPT_GENERATOR 2 /* it yields or awaits, and is entered again to go on */
#define APROF_SCRIPT_NATIVE 4    /* `id` is the address of a C function that may lack a symbol */
#define APROF_SCRIPT_TRACING 8   /* it stands for work that may be done only for tracing */

/* Tells of a function. `id` is any word but 0, such as its address; `line` is its first. The texts
 * are copied. A null `name` frees the id. */
#define APROF_SCRIPT_DEFINE(id, name, file, line, flags)                                           \
    VALGRIND_DO_CLIENT_REQUEST_STMT(VG_USERREQ__APROF_SCRIPT_DEFINE, (id), (name), (file), (line), \
                                    (flags))

/* The function is called; or if it is a generator, goes on at this line. Gives 0, and does nothing,
 * if the id is not defined. */
#define APROF_SCRIPT_ENTER(id, line)                                                               \
    VALGRIND_DO_CLIENT_REQUEST_EXPR(1, VG_USERREQ__APROF_SCRIPT_ENTER, (id), (line), 0, 0, 0)

/* The function begins a line. An earlier line than before is a round of a loop; so is the same one,
 * if `position`, which tells the loops of one line apart, is not 0. If the function is not the
 * running one, the calls above it are ended, or else it is entered. The result is as above. */
#define APROF_SCRIPT_LINE(id, line, position)                                                      \
    VALGRIND_DO_CLIENT_REQUEST_EXPR(1, VG_USERREQ__APROF_SCRIPT_LINE, (id), (line), (position), 0, \
                                    0)

/* The function returns, yields or is left by an exception. 0 stands for the running one. */
#define APROF_SCRIPT_LEAVE(id)                                                                     \
    VALGRIND_DO_CLIENT_REQUEST_STMT(VG_USERREQ__APROF_SCRIPT_LEAVE, (id), 0, 0, 0, 0)

/* Leave out all that this thread does in between, as when it collects garbage. They nest. */
#define APROF_SCRIPT_PAUSE()                                                                       \
    VALGRIND_DO_CLIENT_REQUEST_STMT(VG_USERREQ__APROF_SCRIPT_PAUSE, 0, 0, 0, 0, 0)
#define APROF_SCRIPT_RESUME()                                                                      \
    VALGRIND_DO_CLIENT_REQUEST_STMT(VG_USERREQ__APROF_SCRIPT_RESUME, 0, 0, 0, 0, 0)

#endif
