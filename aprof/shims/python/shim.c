/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The shim of --lang=python. It is loaded into every program of the run, and does nothing in one
 * that is not CPython. It starts when the interpreter is about to run the script. */
#define _GNU_SOURCE
#include "aprof.h"
#include "shims/python/appending.h"
#include "shims/python/audit.h"
#include "shims/python/code.h"
#include "shims/python/monitoring.h"
#include "shims/python/tracing.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static bool is_paused_for_start_up, has_started;

static bool starts_with(const char *text, const char *start)
{
    return !strncmp(text, start, strlen(start));
}

/* A collection's cost follows all that is alive, and would fall on whichever line set it off. */
static PyObject *on_collection(PyObject *self, PyObject *const *arguments, ptrdiff_t count)
{
    (void)self, (void)count;
    if (PyUnicode_CompareWithASCIIString(arguments[0], "start"))
        APROF_SCRIPT_RESUME();
    else
        APROF_SCRIPT_PAUSE();
    return Py_BuildValue("");
}

static void pause_for_collections(void)
{
    static PyMethodDef callback = {"aprof", on_collection, METH_FASTCALL, NULL};
    PyObject *gc = PyImport_ImportModule("gc");
    PyObject *callbacks = gc ? PyObject_GetAttrString(gc, "callbacks") : NULL;
    PyObject *function = PyCFunction_NewEx(&callback, NULL, NULL);
    /* In 3.11 a built-in function fails at the recursion limit, unless its `vectorcall` is direct.
     */
    enum { VECTORCALL_WORD = 6 };
    if (function && Py_Version < PYTHON_3_12)
        ((FastFunction *)function)[VECTORCALL_WORD] = on_collection;
    if (callbacks)
        Py_DecRef(PyObject_CallMethod(callbacks, "append", "N", function));
    Py_DecRef(callbacks);
    Py_DecRef(gc);
}

static void name_native(const void *function, const char *type, const char *method)
{
    char name[100];
    snprintf(name, sizeof name, "%s_%s", type, method);
    if (function)
        APROF_SCRIPT_DEFINE(function, name, 0, 0, APROF_SCRIPT_NATIVE);
}

/* A distribution's interpreter has no symbols for these. */
static void name_methods(PyObject *type, const char *name)
{
    enum {
        SLOT_CONCAT = 40,
        SLOT_CONTAINS = 41,
        SLOT_SUBSCRIPT = 5,
        SLOT_ASSIGN = 3,
        SLOT_METHODS = 64,
        SLOT_COMPARE = 67
    };
    name_native(PyType_GetSlot(type, SLOT_CONCAT), name, "concat");
    name_native(PyType_GetSlot(type, SLOT_CONTAINS), name, "contains");
    name_native(PyType_GetSlot(type, SLOT_SUBSCRIPT), name, "subscript");
    name_native(PyType_GetSlot(type, SLOT_ASSIGN), name, "ass_subscript");
    name_native(PyType_GetSlot(type, SLOT_COMPARE), name, "richcompare");
    for (const PyMethodDef *method = PyType_GetSlot(type, SLOT_METHODS); method && method->name;
         method++)
        name_native(method->function, name, method->name);
}

static void start(const char *event)
{
    has_started = true;
    if (!is_paused_for_start_up)
        APROF_SCRIPT_PAUSE();
    name_methods(&PyList_Type, "list");
    name_methods(&PyTuple_Type, "tuple");
    name_methods(&PyUnicode_Type, "unicode");
    name_methods(&PyBytes_Type, "bytes");
    name_methods(&PyByteArray_Type, "bytearray");
    name_methods(&PyDict_Type, "dict");
    name_methods(&PySet_Type, "set");
    code_start(!strcmp(event, "cpython.run_command"));
    pause_for_collections();
    if (Py_Version < PYTHON_3_12)
        appending_start();
    PyErr_Clear();
    if (Py_Version >= PYTHON_3_12 && !monitoring_start())
        VALGRIND_PRINTF(
            "aprof: sys.monitoring refused tool 4, so the script's lines are not seen\n");
    PyErr_Clear();
    APROF_SCRIPT_RESUME();
}

/* A program that embeds the interpreter has no such events, and runs code from outside any frame.
 */
static bool is_about_to_run(const char *event)
{
    return starts_with(event, "cpython.run_") ||
           (!strcmp(event, "exec") && Py_IsInitialized() && !PyEval_GetGlobals());
}

static void on_audit(const char *event)
{
    if (!has_started && is_about_to_run(event))
        start(event);
    if (has_started && Py_Version < PYTHON_3_12 && Py_IsInitialized())
        tracing_note_event(event);
}

/* The first request has all code translated again, so a plain interpreter makes it at once. */
__attribute__((constructor)) static void load(void)
{
    if (!Py_GetVersion || !RUNNING_ON_VALGRIND)
        return;
    if (!&Py_Version || !PySys_AddAuditHook || (Py_Version < PYTHON_3_12 && _Py_ForgetReference)) {
        const char *version = Py_GetVersion();
        VALGRIND_PRINTF("aprof: --lang=python needs a usual build of CPython 3.11 or later, so %s, "
                        "of version %.*s, "
                        "is profiled as native code\n",
                        program_invocation_short_name, (int)strcspn(version, " "), version);
        return;
    }
    is_paused_for_start_up = starts_with(program_invocation_short_name, "python");
    if (is_paused_for_start_up)
        APROF_SCRIPT_PAUSE();
    audit_listen(on_audit);
}
