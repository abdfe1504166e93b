/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Follows Python 3.12 and later through sys.monitoring, which covers all threads, and which
 * debuggers and coverage tools share. */
#ifndef APROF_SHIMS_PYTHON_MONITORING_H
#define APROF_SHIMS_PYTHON_MONITORING_H

#include <stdbool.h>

bool monitoring_start(void);

#endif
