/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which part of the run is measured, and which calls are recorded by themselves.
 *
 * As in Callgrind, there are two switches. *Instrumentation* is the whole process's: while it is
 * off, the program's code runs as it is, and the tool follows no calls. *Collection* is each
 * thread's: while it is off, calls and accesses are followed but no cost is counted. It flips on a
 * client request, and at both ends of the outermost call that each --toggle-collect names. */
#ifndef APROF_TOOL_CONTROL_FOCUS_H
#define APROF_TOOL_CONTROL_FOCUS_H

#include "engine/state.h"

extern const Watcher focus_watcher;

extern bool is_instrumenting; /* events/steering.h switches it */

/* Flips collection for the running thread. */
void focus_toggle(void);

/* Turns collection on for all threads, unless the options or the program toggle it themselves. */
void focus_collect_all(void);

#endif
