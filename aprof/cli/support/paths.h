/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where aprof's other files are. They are found from the executable, so an installed tree can be
 * moved as a whole. The caller frees the result. */
#ifndef APROF_CLI_SUPPORT_PATHS_H
#define APROF_CLI_SUPPORT_PATHS_H

char *path_of_command(void);
char *path_of_tool_folder(void); /* the value for VALGRIND_LIB */
char *path_of_data_folder(void); /* PREFIX/share/aprof */

/* The text of a file in a folder within the data folder. It fails if that is missing. */
char *read_data_file(const char *folder, const char *name);

#endif
