/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a shell should offer for the last word of an aprof command line. It all comes from the
 * commands' option tables, and from the tool's own --help.
 *
 * An option's choices are those of a value such as "x|y", or of a help that is only a list, such as
 * "text (default), json or csv". The values FILE, OUT, OLD and DIR are paths, and KIND is a
 * chart's. */
#ifndef APROF_CLI_COMPLETION_COMPLETION_H
#define APROF_CLI_COMPLETION_COMPLETION_H

/* `words` follow "aprof", and end with NULL. The first line of the answer says what the shell is to
 * add: "words" for nothing, "files", "folders", "list" for files between commas, or "command N" if
 * word N, from 0, starts another program's command line. Each further line has a word, a tab and
 * its help. After "--name=" the words are values alone. It may end the process. */
void completion_print(char **words);

#endif
