/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Adds an audit hook before the interpreter starts. Python allocates a record for it then, and
 * frees that at the end, by which time -X dev may have put in an allocator that would abort on it.
 */
#ifndef APROF_SHIMS_PYTHON_AUDIT_H
#define APROF_SHIMS_PYTHON_AUDIT_H

void audit_listen(void (*listener)(const char *event));

#endif
