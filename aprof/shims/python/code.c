/* SPDX-License-Identifier: GPL-2.0-or-later */
#define _GNU_SOURCE
#include "shims/python/code.h"

#include "aprof.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { GENERATOR_FLAGS = 0x20 | 0x80 | 0x200 }; /* with those of coroutines and asynchronous ones */
enum { REMEMBERED_LINES = 1021 };

typedef struct {
    const PyObject *code;
    long offset, line;
    uint64_t freed; /* so many code objects, when it was looked up */
} RememberedLine;

static ptrdiff_t extra_index;
static uint64_t freed;
static bool strings_are_users;
static char *installed_programs; /* the folder of the environment's commands, such as pytest */

/* Takes the reference to a text, and gives its bytes. The caller frees them. */
static char *bytes_of(PyObject *text)
{
    PyObject *bytes = text ? PyUnicode_EncodeFSDefault(text) : NULL;
    char *copy = strdup(bytes ? PyBytes_AsString(bytes) : "?");
    PyErr_Clear();
    Py_DecRef(bytes);
    Py_DecRef(text);
    return copy;
}

static long number_in(PyObject *code, const char *attribute)
{
    PyObject *object = PyObject_GetAttrString(code, attribute);
    long number = object ? PyLong_AsLong(object) : 0;
    Py_DecRef(object);
    return number;
}

static void forget(void *code)
{
    freed++;
    if (code)
        APROF_SCRIPT_DEFINE(code, 0, 0, 0, 0);
}

void code_start(bool runs_a_command)
{
    strings_are_users = runs_a_command;
    extra_index = (Py_Version < PYTHON_3_12 ? _PyEval_RequestCodeExtraIndex
                                            : PyUnstable_Eval_RequestCodeExtraIndex)(forget);
    PyObject *prefix = PySys_GetObject("prefix");
    Py_IncRef(prefix);
    char *folder = bytes_of(prefix);
    if (asprintf(&installed_programs, "%s/bin/", folder) < 0)
        installed_programs = NULL;
    free(folder);
}

/* A name in angle brackets is that of frozen or generated code, such as a data class's methods. */
static bool is_of_a_library(const char *file)
{
    static const char *const marks[] = {"/site-packages/", "/dist-packages/", "/lib/python3.",
                                        "/lib64/python3."};
    if (*file == '<')
        return strncmp(file, "<stdin", strlen("<stdin")) != 0 &&
               !(strings_are_users && !strcmp(file, "<string>"));
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++)
        if (strstr(file, marks[i]))
            return true;
    return installed_programs && !strncmp(file, installed_programs, strlen(installed_programs));
}

static void define(PyObject *code)
{
    APROF_SCRIPT_PAUSE();
    char *name = bytes_of(PyObject_GetAttrString(code, "co_qualname"));
    char *file = bytes_of(PyObject_GetAttrString(code, "co_filename"));
    char *path = file && *file != '/' && *file != '<' ? realpath(file, NULL) : NULL;
    long line = number_in(code, "co_firstlineno");
    long flags = (number_in(code, "co_flags") & GENERATOR_FLAGS ? APROF_SCRIPT_GENERATOR : 0) |
                 (file && is_of_a_library(path ? path : file) ? APROF_SCRIPT_LIBRARY : 0);
    (Py_Version < PYTHON_3_12 ? _PyCode_SetExtra : PyUnstable_Code_SetExtra)(code, extra_index,
                                                                             code);
    PyErr_Clear();
    APROF_SCRIPT_DEFINE(code, name, path ? path : file, line, flags);
    free(name);
    free(file);
    free(path);
    APROF_SCRIPT_RESUME();
}

void code_enter(PyObject *code, long line)
{
    if (APROF_SCRIPT_ENTER(code, line))
        return;
    define(code);
    (void)APROF_SCRIPT_ENTER(code, line);
}

/* A module begins at line 0. */
void code_go_to(PyObject *code, long line, long position)
{
    if (line <= 0 || APROF_SCRIPT_LINE(code, line, position))
        return;
    define(code);
    (void)APROF_SCRIPT_LINE(code, line, position);
}

/* The interpreter's search would count as the script's cost, and is as long as the function. */
long code_line_at(PyObject *code, long offset)
{
    static RememberedLine lines[REMEMBERED_LINES];
    RememberedLine *slot = &lines[((uintptr_t)code + offset) % REMEMBERED_LINES];
    if (slot->code != code || slot->offset != offset || slot->freed != freed) {
        APROF_SCRIPT_PAUSE();
        long line = PyCode_Addr2Line(code, (int)offset);
        *slot = (RememberedLine){code, offset, line > 0 ? line : 0, freed};
        APROF_SCRIPT_RESUME();
    }
    return slot->line;
}
