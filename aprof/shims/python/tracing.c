/* SPDX-License-Identifier: GPL-2.0-or-later */
#define _GNU_SOURCE
#include "shims/python/tracing.h"

#include "aprof.h"
#include "shims/python/code.h"
#include "shims/python/layout.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

enum { TRACE_CALL, TRACE_EXCEPTION, TRACE_LINE, TRACE_RETURN };

static __thread TraceFunction scripts_trace, scripts_profile;
static bool is_tracing;

static int trace(PyObject *object, PyObject *frame, int event, PyObject *argument)
{
    const FrameObject *now = (const FrameObject *)frame;
    PyObject *code = now->data->code;
    if (event == TRACE_LINE)
        code_go_to(code, now->line, now->data->instruction - (const unsigned char *)code);
    else if (event == TRACE_CALL)
        code_enter(code, now->line > 0 ? now->line : 0);
    else if (event == TRACE_RETURN)
        APROF_SCRIPT_LEAVE(code);
    return scripts_trace ? scripts_trace(object, frame, event, argument) : 0;
}

static void begin_tracing(PyThreadState *thread)
{
    thread->trace = trace;
    PyThreadState_EnterTracing(thread); /* these two make the interpreter notice */
    PyThreadState_LeaveTracing(thread);
}

static int come_back(PyObject *object, PyObject *frame, int event, PyObject *argument);

static void stay_in_front(PyThreadState *thread)
{
    if (thread->profile == come_back)
        thread->profile = scripts_profile;
    if (thread->trace == trace)
        return;
    scripts_trace = thread->trace;
    begin_tracing(thread);
}

/* The audit event comes before the script's function is set. This stands in for the profile
 * function until the next call or return, to act after it. */
static int come_back(PyObject *object, PyObject *frame, int event, PyObject *argument)
{
    stay_in_front(PyThreadState_Get());
    return scripts_profile ? scripts_profile(object, frame, event, argument) : 0;
}

void tracing_note_event(const char *event)
{
    PyThreadState *thread = PyThreadState_Get();
    stay_in_front(thread);
    is_tracing = true;
    if (!strcmp(event, "sys.settrace")) {
        scripts_profile = thread->profile;
        thread->profile = come_back;
    }
}

/* Only here has a new thread its state, and not yet run. Its parent holds the interpreter's lock.
 */
__attribute__((visibility("default"))) int
pthread_create( // NOLINT(readability-inconsistent-declaration-parameter-name): glibc's are reserved
    pthread_t *thread, const pthread_attr_t *attributes, void *(*start)(void *), void *argument)
{
    if (is_tracing && Py_IsInitialized() && _PyThreadState_UncheckedGet() &&
        _PyThreadState_UncheckedGet() == PyGILState_GetThisThreadState()) {
        PyThreadState *newest = PyInterpreterState_ThreadHead(PyInterpreterState_Get());
        if (!newest->trace && !newest->profile)
            begin_tracing(newest);
    }
    static __typeof__(pthread_create) *create;
    create = create ? create : dlsym(RTLD_NEXT, "pthread_create");
    return create(thread, attributes, start, argument);
}
