/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The aprof command: picks a subcommand, and checks that its output was written. */
#include "cli/support/command.h"
#include "cli/support/output.h"
#include "cli/support/scratch.h"

#include <locale.h>

/* One row for each command, in the order of --help, and a heading where the job changes. */
/* clang-format off */
#define COMMANDS(ROW) \
    ROW(run, "Find why this is slow") \
    ROW(report, NULL) \
    ROW(html, NULL) \
    ROW(plot, NULL) \
    ROW(points, NULL) \
    ROW(control, NULL) \
    ROW(sweep, "Find what will get slow") \
    ROW(stretch, NULL) \
    ROW(check, "Keep it from coming back") \
    ROW(diff, NULL) \
    ROW(predict, "Predict") \
    ROW(merge, "Work with other tools") \
    ROW(import, NULL) \
    ROW(export, NULL) \
    ROW(libdir, NULL) \
    ROW(completion, NULL)
/* clang-format on */

#define DECLARE(name, job) extern const Command name##_command;
#define ADDRESS(name, job) &name##_command,
#define JOB(name, job) job,
COMMANDS(DECLARE)
const Command *const all_commands[] = {COMMANDS(ADDRESS) NULL};
static const char *const jobs[] = {COMMANDS(JOB)};

static void print_usage(FILE *out)
{
    fputs("Usage: aprof COMMAND [OPTIONS]\n\n"
          "Finds the routines whose cost will blow up when the input grows.\n",
          out);
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        if (jobs[i])
            fprintf(out, "\n%s:\n", jobs[i]);
        fprintf(out, "  %-11s %s\n", all_commands[i]->name, all_commands[i]->summary);
    }
    fputs("\naprof COMMAND --help lists a command's options; aprof --version prints the version.\n"
          "The exit status is 0, 1 where a gate fails, and 2 for bad usage or input.\n\n"
          "Example:\n"
          "  aprof run -- ./prog input.txt\n",
          out);
}

static const Command *command_named(const char *name)
{
    for (const Command *const *command = all_commands; *command; command++)
        if (g_str_equal(name, (*command)->name))
            return *command;
    fail("'%s' is not a command; aprof --help lists them", name);
}

static int dispatch(char **words)
{
    if (!words[0]) {
        print_usage(stderr);
        return STATUS_BAD_INPUT;
    }
    if (g_str_equal(words[0], "--version")) {
        puts("aprof " PACKAGE_VERSION);
        return STATUS_OK;
    }
    bool help = g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, words[0]);
    if (help && !words[1]) {
        print_usage(stdout);
        return STATUS_OK;
    }
    const Command *command = command_named(words[help]);
    return command->run(command, help ? (char *[]){words[1], "--help", NULL} : words);
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    setlocale(LC_CTYPE, ""); /* for GLib's --help; numbers keep the C locale */
    Output standard = output_open(NULL);
    int status = dispatch(argv + 1);
    output_close(&standard);
    scratch_remove_all();
    return status;
}
