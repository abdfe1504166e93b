/* Starting a program under the tool, and collecting what its processes wrote. */
#ifndef APROF_CLI_LAUNCH_H
#define APROF_CLI_LAUNCH_H

#include "analysis/series.h"

/* Fails with one line if Valgrind, the tool or the program is missing, or an option is bad. */
void launch_check(char *const *options, const char *program);

/* The words and the environment that run `program` with its profiles going to `folder`. Nothing
 * that the program can see differs from run to run. */
GStrv launch_words(char *const *options, char *const *program, const char *folder);
GStrv launch_environment(void);

/* The profiles in `folder`, pooled and named after `program`; or NULL if there are none. */
Profile *launch_collect(const char *folder, char *const *program);

/* How a process ended, from its wait status: "exited with status 3". The caller frees it. */
char *launch_describe_end(int status);

#endif
