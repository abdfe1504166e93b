/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "shims/python/appending.h"

#include "aprof.h"
#include "shims/python/layout.h"

enum { STORE_FAST = 125, STORE_FAST_AND_LOAD = 161, STORE_FAST_TWICE = 167 };
enum { BINARY_OP = 122, BINARY_OP_ADAPTIVE = 3, OPERATION_BYTES = 4 /* with its cache */ };

static Concatenation concatenate;

/* Only the variable and the operation hold the text, and the result goes to that variable. */
static bool could_extend(PyObject *text)
{
    const FrameData *frame = PyThreadState_Get()->running->frame;
    if (!frame || *(const ptrdiff_t *)text != 2 ||
        (*frame->instruction != BINARY_OP && *frame->instruction != BINARY_OP_ADAPTIVE))
        return false;
    const unsigned char *next = frame->instruction + OPERATION_BYTES;
    return (*next == STORE_FAST || *next == STORE_FAST_AND_LOAD || *next == STORE_FAST_TWICE) &&
           frame->locals[next[1]] == text;
}

static PyObject *append(PyObject *text, PyObject *more)
{
    if (!could_extend(text))
        return concatenate(text, more);
    (void)APROF_SCRIPT_ENTER(&concatenate, 0);
    PyObject *result = concatenate(text, more);
    APROF_SCRIPT_LEAVE(&concatenate);
    return result;
}

void appending_start(void)
{
    APROF_SCRIPT_DEFINE(&concatenate, "str +=", "<interpreter>", 0,
                        APROF_SCRIPT_LIBRARY | APROF_SCRIPT_TRACING);
    Concatenation *slot = &((TypeObject *)&PyUnicode_Type)->as_sequence->concatenate;
    concatenate = *slot;
    *slot = append;
}
