/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Starting, stopping and zeroing the measurement. Call these only from a client request or a
 * monitor command, where Valgrind lets a tool discard its translations. */
#ifndef APROF_TOOL_EVENTS_STEERING_H
#define APROF_TOOL_EVENTS_STEERING_H

#include "base/host.h"

/* Turning it off ends all activations, as an exit does. Once it is on again, each thread's routine
 * becomes a root, and so does each of its callers as it returns to them. */
void steer_instrumentation(bool is_on);

/* Forgets all that was measured, and follows a script's calls from now on instead of native ones.
 */
void steer_to_script(void);

/* Forgets all that was measured. Pending activations go on from zero. */
void steer_zero(void);

#endif
