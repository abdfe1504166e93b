/* SPDX-License-Identifier: GPL-2.0-or-later */
/* With --roll-call, tells the aprof command what no single profile can. It does so in the folder of
 * the profiles, mostly by symbolic links:
 *
 *   PID.running        from a process's start until it has written; its text is the program
 *   PID.N.lost         it failed to write; the text is a sentence
 *   N.met              some process met expectation N; see expectations.h
 *   N.SCORE.PID.unmet  this one did not; the text is a sentence, and SCORE how helpful that is
 *   dumped/PID         it has dumped, and waits for the command to store that and remove the link
 *   BUILD.object       a copy of a file with lines, which the run may remove or rebuild; or the
 *                      command's link to debug information for that build
 *   PID.crash          a file of the frames at which it crashed, the innermost first; each is a
 *                      name, a path, a build and an offset, with a NUL after each
 *   progress           a file of 64-bit numbers, whose sum is the cost so far */
#ifndef APROF_TOOL_OUTPUT_ROLL_CALL_H
#define APROF_TOOL_OUTPUT_ROLL_CALL_H

#include "base/host.h"

void roll_sign_in(void);
void roll_sign_out(void);
void roll_note_loss(long error);

bool roll_note_object(const char *path, const char *build, bool has_lines); /* a NoteObject */
void roll_note_crash(const void *frames, size_t bytes);

/* `sentence` is NULL if it was met. */
void roll_note_expectation(size_t number, const char *sentence, unsigned score);

/* Returns whether the command has stored the dump. */
bool roll_hand_over_dump(void);

/* Call it when this many more blocks have run. It writes once in ROLL_ALL_BLOCKS, which is about a
 * tenth of a second. */
enum { ROLL_ALL_BLOCKS = 1 << 23 };
void roll_note_progress(uint64_t blocks);

#endif
