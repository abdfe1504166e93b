/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tells the tool of Python's code objects, each when it first runs. Its address is its id. */
#ifndef APROF_SHIMS_PYTHON_CODE_H
#define APROF_SHIMS_PYTHON_CODE_H

#include "shims/python/api.h"

/* `runs_a_command` says that the code of "<string>" is the user's, as under python -c. */
void code_start(bool runs_a_command);

void code_enter(PyObject *code, long line);
void code_go_to(PyObject *code, long line, long position);

/* The line of the instruction at this offset. */
long code_line_at(PyObject *code, long offset);

#endif
