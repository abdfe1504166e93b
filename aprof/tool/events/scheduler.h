/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Follows Valgrind's scheduler: threads that begin, run and exit, signals, and forks. */
#ifndef APROF_TOOL_EVENTS_SCHEDULER_H
#define APROF_TOOL_EVENTS_SCHEDULER_H

void scheduler_start(void);

#endif
