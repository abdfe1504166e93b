/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the shim uses of CPython's C interface. It is declared here, and weakly, so that one build
 * serves every version and loads into any program. A function that a version lacks is NULL. */
#ifndef APROF_SHIMS_PYTHON_API_H
#define APROF_SHIMS_PYTHON_API_H

#include <stdbool.h>
#include <stddef.h>

typedef struct PyObject PyObject; /* frames and code objects too */
typedef struct PyThreadState PyThreadState;
typedef struct PyInterpreterState PyInterpreterState;

typedef PyObject *(*FastFunction)(PyObject *self, PyObject *const *arguments, ptrdiff_t count);
typedef int (*TraceFunction)(PyObject *object, PyObject *frame, int event, PyObject *argument);

enum { METH_FASTCALL = 0x80 };

typedef struct {
    const char *name;
    FastFunction function;
    int flags;
    const char *documentation;
} PyMethodDef;

typedef struct {
    void *context;
    void *(*malloc)(void *context, size_t bytes);
    void *calloc, *realloc;
    void (*free)(void *context, void *block);
} PyMemAllocatorEx;

typedef int (*AuditHook)(const char *event, PyObject *arguments, void *user);

#define WEAK extern __attribute__((weak, visibility("default")))

WEAK const unsigned long Py_Version; /* from 3.11 */
WEAK const char *Py_GetVersion(void);
WEAK int Py_IsInitialized(void);
WEAK int PySys_AddAuditHook(AuditHook, void *user);
WEAK void PyMem_GetAllocator(int domain, PyMemAllocatorEx *);
WEAK void PyMem_SetAllocator(int domain, PyMemAllocatorEx *);
WEAK PyObject *PySys_GetObject(const char *name);
WEAK PyObject *PyImport_ImportModule(const char *name);
WEAK PyObject *PyEval_GetGlobals(void);

WEAK void Py_IncRef(PyObject *);
WEAK void Py_DecRef(PyObject *);
WEAK void PyErr_Clear(void);
WEAK PyObject *Py_BuildValue(const char *format, ...);
WEAK PyObject *PyObject_GetAttrString(PyObject *, const char *name);
WEAK PyObject *PyObject_CallMethod(PyObject *, const char *name, const char *format, ...);
WEAK PyObject *PyCFunction_NewEx(PyMethodDef *, PyObject *self, PyObject *module);
WEAK long PyLong_AsLong(PyObject *);
WEAK PyObject *PyUnicode_EncodeFSDefault(PyObject *);
WEAK int PyUnicode_CompareWithASCIIString(PyObject *, const char *);
WEAK char *PyBytes_AsString(PyObject *);
WEAK void *PyType_GetSlot(PyObject *type, int slot);
WEAK PyObject PyList_Type, PyTuple_Type, PyUnicode_Type, PyBytes_Type, PyByteArray_Type,
    PyDict_Type, PySet_Type;

WEAK int PyCode_Addr2Line(PyObject *code, int offset);
WEAK ptrdiff_t PyUnstable_Eval_RequestCodeExtraIndex(void (*on_free)(void *));
WEAK int PyUnstable_Code_SetExtra(PyObject *code, ptrdiff_t index, void *extra);
/* Those two, as 3.11 names them. */
WEAK ptrdiff_t _PyEval_RequestCodeExtraIndex(void (*on_free)(void *));
WEAK int _PyCode_SetExtra(PyObject *code, ptrdiff_t index, void *extra);

/* Only in a build --with-trace-refs, whose objects have another layout. */
WEAK void _Py_ForgetReference(PyObject *);
WEAK PyThreadState *PyThreadState_Get(void);
WEAK PyThreadState *_PyThreadState_UncheckedGet(void); /* or NULL */
WEAK PyThreadState *PyGILState_GetThisThreadState(void);
WEAK void PyThreadState_EnterTracing(PyThreadState *);
WEAK void PyThreadState_LeaveTracing(PyThreadState *);
WEAK PyInterpreterState *PyInterpreterState_Get(void);
WEAK PyThreadState *PyInterpreterState_ThreadHead(PyInterpreterState *);

enum { PYTHON_3_12 = 0x030c0000 };

#endif
