/* SPDX-License-Identifier: GPL-2.0-or-later */
/* With --roll-call, tells the aprof command of the processes that leave no profile. Each has a
 * symbolic link, PID.running, in the folder from its start until it has written; one that fails to
 * write leaves PID.N.lost. The first link's text is the program, and the second's a sentence. */
#ifndef APROF_TOOL_OUTPUT_ROLL_CALL_H
#define APROF_TOOL_OUTPUT_ROLL_CALL_H

void roll_sign_in(void);
void roll_sign_out(void);
void roll_note_loss(long error);

#endif
