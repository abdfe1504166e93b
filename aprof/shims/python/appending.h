/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Python 3.11 extends a str in place for `s += t` on a local variable, but not while it is traced.
 * This marks those copies, so that they make no finding. */
#ifndef APROF_SHIMS_PYTHON_APPENDING_H
#define APROF_SHIMS_PYTHON_APPENDING_H

void appending_start(void);

#endif
