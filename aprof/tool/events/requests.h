/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The client requests of aprof.h, and the monitor commands that vgdb sends. */
#ifndef APROF_TOOL_EVENTS_REQUESTS_H
#define APROF_TOOL_EVENTS_REQUESTS_H

#include "tool/core/core.h"

Bool requests_handle(ThreadId id, UWord *arguments, UWord *result);

#endif
