/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "shims/python/monitoring.h"

#include "aprof.h"
#include "shims/python/code.h"

enum { TOOL = 4 }; /* Python suggests the others to debuggers, coverage tools and profilers */

static PyObject *none, *disable; /* the first needs no counting of references */

static PyObject *on_start(PyObject *self, PyObject *const *arguments, ptrdiff_t count)
{
    (void)self, (void)count;
    code_enter(arguments[0], 0);
    return none;
}

static PyObject *on_resume(PyObject *self, PyObject *const *arguments, ptrdiff_t count)
{
    (void)self, (void)count;
    code_enter(arguments[0], code_line_at(arguments[0], PyLong_AsLong(arguments[1])));
    return none;
}

static PyObject *on_leave(PyObject *self, PyObject *const *arguments, ptrdiff_t count)
{
    (void)self, (void)count;
    APROF_SCRIPT_LEAVE(arguments[0]);
    return none;
}

static PyObject *on_line(PyObject *self, PyObject *const *arguments, ptrdiff_t count)
{
    (void)self, (void)count;
    code_go_to(arguments[0], PyLong_AsLong(arguments[1]), 0);
    return none;
}

/* Only a loop within one line, such as a comprehension, goes round with no event for a line. */
static PyObject *on_jump(PyObject *self, PyObject *const *arguments, ptrdiff_t count)
{
    (void)self, (void)count;
    long from = PyLong_AsLong(arguments[1]), to = PyLong_AsLong(arguments[2]);
    long line = to <= from ? code_line_at(arguments[0], to) : 0;
    if (!line || line != code_line_at(arguments[0], from)) {
        Py_IncRef(disable);
        return disable;
    }
    code_go_to(arguments[0], line, to + 1);
    return none;
}

static bool succeeds(PyObject *result)
{
    Py_DecRef(result);
    return result;
}

bool monitoring_start(void)
{
    static PyMethodDef callbacks[] = {
        {"PY_START", on_start, METH_FASTCALL, NULL},  {"PY_RESUME", on_resume, METH_FASTCALL, NULL},
        {"PY_THROW", on_resume, METH_FASTCALL, NULL}, {"PY_RETURN", on_leave, METH_FASTCALL, NULL},
        {"PY_YIELD", on_leave, METH_FASTCALL, NULL},  {"PY_UNWIND", on_leave, METH_FASTCALL, NULL},
        {"LINE", on_line, METH_FASTCALL, NULL},       {"JUMP", on_jump, METH_FASTCALL, NULL}};
    PyObject *monitoring = PySys_GetObject("monitoring");
    PyObject *events = monitoring ? PyObject_GetAttrString(monitoring, "events") : NULL;
    disable = events ? PyObject_GetAttrString(monitoring, "DISABLE") : NULL;
    if (!disable || !succeeds(PyObject_CallMethod(monitoring, "use_tool_id", "is", TOOL, "aprof")))
        return false;
    none = Py_BuildValue("");
    long all = 0;
    for (size_t i = 0; i < sizeof callbacks / sizeof *callbacks; i++) {
        PyObject *event = PyObject_GetAttrString(events, callbacks[i].name);
        if (!event ||
            !succeeds(PyObject_CallMethod(monitoring, "register_callback", "iON", TOOL, event,
                                          PyCFunction_NewEx(&callbacks[i], NULL, NULL))))
            return false;
        all |= PyLong_AsLong(event);
        Py_DecRef(event);
    }
    Py_DecRef(events);
    return succeeds(PyObject_CallMethod(monitoring, "set_events", "il", TOOL, all));
}
