/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How Python 3.11's structures begin. Its functions for these would replace what sys.gettrace()
 * gives, and add to the cost of each line. */
#ifndef APROF_SHIMS_PYTHON_LAYOUT_H
#define APROF_SHIMS_PYTHON_LAYOUT_H

#include "shims/python/api.h"

typedef struct {
    void *function, *globals, *builtins, *namespace;
    PyObject *code;
    void *object, *previous;
    const unsigned char *instruction; /* within the code object */
    int depth;
    bool is_entry;
    char owner;
    PyObject *locals[];
} FrameData;

typedef struct {
    void *references, *type, *back;
    const FrameData *data;
    void *trace;
    int line; /* while a trace function runs */
} FrameObject;

struct PyThreadState {
    void *previous, *next, *interpreter;
    int states_and_depths[7];
    const struct {
        bool is_traced;
        const FrameData *frame;
    } * running;
    TraceFunction profile, trace;
};

typedef PyObject *(*Concatenation)(PyObject *, PyObject *);

typedef struct {
    void *before[13];
    struct {
        void *length;
        Concatenation concatenate;
    } * as_sequence;
} TypeObject;

#endif
