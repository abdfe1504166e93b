/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a command is, and how it reads its arguments.
 *
 * A command is one file of cli/commands that defines a `const Command`, and one row in cli/main.c.
 * It returns its exit status, or calls fail(). main() checks that what it printed on stdout was
 * written. */
#ifndef APROF_CLI_SUPPORT_COMMAND_H
#define APROF_CLI_SUPPORT_COMMAND_H

#include "cli/support/fail.h"
#include "render/formats/table.h"

typedef struct Command {
    const char *name;
    const char *arguments; /* as in "FILE..." */
    const char *summary;   /* one line, for the list of commands */
    const char *details;   /* the end of --help, with an example */
    /* `words` starts with the command's name and ends with NULL. */
    int (*run)(const struct Command *command, char **words);
} Command;

extern const Command *const all_commands[]; /* ended by NULL */

/* A row of a GOptionEntry table. A text option takes the user's bytes as they are. The shells'
 * completion goes by `value` and `help`, as cli/completion/completion.h says. */
#define OPTION_TEXT(name, letter, target, value, help)                                             \
    ((GOptionEntry){name, letter, 0, G_OPTION_ARG_FILENAME, target, help, value})
#define OPTION_TEXTS(name, letter, target, value, help)                                            \
    ((GOptionEntry){name, letter, 0, G_OPTION_ARG_FILENAME_ARRAY, target, help, value})
#define OPTION_FLAG(name, letter, target, help)                                                    \
    ((GOptionEntry){name, letter, 0, G_OPTION_ARG_NONE, target, help, NULL})
#define OPTION_FORMAT(target)                                                                      \
    OPTION_TEXT("format", 0, target, "FORMAT", "text (default), json, csv or markdown")
#define OPTION_FORMAT_OR_SARIF(target)                                                             \
    OPTION_TEXT("format", 0, target, "FORMAT", "text (default), json, csv, markdown or sarif")
#define OPTION_TOP(target)                                                                         \
    OPTION_TEXT("top", 0, target, "N",                                                             \
                "At most N rows, 0 for all (default: 20; all in json and csv)")
#define OPTION_MEASURE(target)                                                                     \
    OPTION_TEXT("measure", 0, target, "NAME",                                                      \
                "instructions (default), allocated, peak, syscalls or io")
#define OPTION_STDIN(target)                                                                       \
    OPTION_TEXT("stdin", 0, target, "FILE", "The program's stdin, as in --stdin={file}")
#define OPTION_OK_STATUS(target)                                                                   \
    OPTION_TEXT("ok-status", 0, target, "A,B,...", "Exit statuses that are no failure, besides 0")
#define OPTION_DEBUG_DIR                                                                           \
    ((GOptionEntry){"debug-dir", 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK,                 \
                    option_debug_dir, "Also look here for stripped programs' symbols and lines",   \
                    "DIR"})
#define OPTION_END ((GOptionEntry){0})

/* Fills the options' targets, and returns the other words. The caller frees both. Answers --help,
 * and fails on an option that is not in the table. */
GStrv options_parse(const Command *command, const GOptionEntry *options, char **words);

/* The same for `[OPTIONS] [--] PROGRAM ARGS`: returns the program and its arguments untouched, and
 * leaves in `others` the options that are not in the table, for Valgrind. */
GStrv options_parse_program(const Command *command, const GOptionEntry *options, char **words,
                            GStrv *others);

/* Starts the command only so far as to see its table, and ends the process once `look` returns. */
typedef void (*OptionsViewer)(const Command *command, const GOptionEntry *options, void *user);
_Noreturn void options_view(const Command *command, OptionsViewer look, void *user);

gboolean option_debug_dir(const char *name, const char *path, void *data, GError **error);

/* These read the value of --`option`, and fail if it is bad. `text` is NULL if it was not given,
 * and then the answer is the first of `choices` (which ends with NULL), or `fallback`. */
unsigned option_choice(const char *option, const char *text, const char *const *choices);
Format option_format(const char *text);
Format option_format_or(const char *text, const char *own); /* AS_OWN for that one */
CostUnit option_measure(const char *text);                  /* ANY_MEASURE for NULL */
size_t option_top(const char *text, Format format);
uint64_t option_count(const char *option, const char *text, uint64_t fallback);
GArray *option_counts(const char *option, const char *text); /* "1,2,3", as uint64_t */
void option_statuses(const char *text, bool allowed[256]);   /* of --ok-status */
size_t option_jobs(const char *text, size_t fallback);
size_t option_memory(const char *text, size_t fallback);                     /* from MiB to bytes */
double option_number(const char *option, const char *text, double fallback); /* from 0 up */
double option_share(const char *option, const char *text, double fallback);  /* "5%" is 0.05 */

#endif
