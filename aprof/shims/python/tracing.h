/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Follows Python 3.11 through each thread's trace function. A thread has only one, so if the script
 * sets its own, as coverage tools and debuggers do, ours goes in front of it and calls it. */
#ifndef APROF_SHIMS_PYTHON_TRACING_H
#define APROF_SHIMS_PYTHON_TRACING_H

/* Call it with each of the interpreter's audit events; the first starts the tracing. */
void tracing_note_event(const char *event);

#endif
