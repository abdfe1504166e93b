/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Loads the shim of --lang into the program: a small library, installed beside the tool, that makes
 * an interpreter send the requests of aprof.h. */
#ifndef APROF_TOOL_EVENTS_SHIM_H
#define APROF_TOOL_EVENTS_SHIM_H

/* Call it before the program starts. It ends the run if there is no such shim. */
void shim_preload(const char *language);

#endif
