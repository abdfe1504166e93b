/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The code of a script, as far as its interpreter has told of it: functions, their lines and their
 * loops. They take the forms of native code, so that a profile is made of them in the same way. A
 * line is a call site, and an offset is a line number above a position within that line. */
#ifndef APROF_TOOL_CODE_SCRIPT_CODE_H
#define APROF_TOOL_CODE_SCRIPT_CODE_H

#include "tool/code/loops.h"
#include "tool/code/sites.h"

typedef struct ScriptFunction ScriptFunction;

typedef struct {
    uint64_t position;
    LiveLoop *loop;
} LineLoop;

enum { ARRIVAL_ON, ARRIVAL_BACK }; /* the counters from a site's `arrivals` */

typedef struct ScriptLine {
    Site site; /* first, so that the line of a frame is also its site */
    ScriptFunction *function;
    uint32_t number;
    struct ScriptLine *next; /* the line that came after it last, or NULL */
    size_t cost_counter, reads_counter;
    LIST(LineLoop) loops; /* that jump back to it */
} ScriptLine;

struct ScriptFunction {
    const Routine *routine; /* the key */
    CodeRange code;
    uint32_t first_line;
    ScriptLine *start; /* stands for its first line, until one has begun */
};

/* The arguments of APROF_SCRIPT_DEFINE; the texts are at the program's addresses. */
void script_define(uint64_t id, uint64_t name, uint64_t file, uint64_t line, uint64_t flags);

ScriptFunction *script_function(uint64_t id); /* NULL if it is not defined */

bool script_has_functions(void);

/* The root of each thread, which takes what the interpreter does outside any function. */
ScriptFunction *script_interpreter(void);

ScriptLine *script_line(ScriptFunction *function, uint32_t number);

/* The loop that a jump from one line back to `head` goes round. */
const LiveLoop *script_loop(ScriptLine *head, const ScriptLine *from, uint32_t position);

#endif
