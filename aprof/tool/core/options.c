/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/core/options.h"

Options options = {.input_sizes = True,
                   .drms = True,
                   .single_log = True,
                   .resolution = 4,
                   .collect_at_start = True,
                   .collect_mpi = True,
                   .instrument_at_start = True,
                   .fast_path = True};
static bool has_chosen_to_collect;

static uint64_t positive_number(const char *argument, const char *digits, uint64_t most)
{
    uint64_t value = 0;
    bool valid = true;
    for (const char *at = digits; valid && *at; at++)
        valid = VG_(isdigit)(*at) && !__builtin_mul_overflow(value, 10, &value) &&
                !__builtin_add_overflow(value, *at - '0', &value);
    if (!valid || !value || value > most)
        VG_(fmsg_bad_option)(argument, "Give a whole number from 1 to %lu.\n", most);
    return value;
}

static unsigned resolution(const char *argument, const char *value)
{
    static const char *const choices[] = {"1", "2", "4", "8", "16"};
    for (unsigned i = 0; i < COUNT_OF(choices); i++)
        if (VG_STREQ(value, choices[i]))
            return 1U << i;
    VG_(fmsg_bad_option)(argument, "A cell has 1, 2, 4, 8 or 16 bytes.\n");
    return 0;
}

static CostUnit cost_unit(const char *argument, const char *value)
{
    if (VG_STREQ(value, "blocks"))
        return COST_BLOCKS;
    if (!VG_STREQ(value, "instructions"))
        VG_(fmsg_bad_option)(argument, "The cost is 'instructions' or 'blocks'.\n");
    return COST_INSTRUCTIONS;
}

static const char *path(const char *argument, const char *value)
{
    if (!*value)
        VG_(fmsg_bad_option)(argument, "Give a path.\n");
    return value;
}

static uint64_t mark_for(const char *argument, const char *pattern)
{
    if (!*pattern)
        VG_(fmsg_bad_option)(argument, "Give the name of a routine or a region.\n");
    if (options.wanted.count == MOST_WANTED)
        VG_(fmsg_bad_option)(argument, "Give at most %d names, or use *.\n", MOST_WANTED);
    uint64_t mark = (uint64_t)1 << options.wanted.count % MOST_WANTED;
    LIST_PUSH(options.wanted, (Wanted){argument, pattern});
    return mark;
}

static bool parse_switch(const char *argument)
{
    return VG_BOOL_CLO(argument, "--input-sizes", options.input_sizes) ||
           VG_BOOL_CLO(argument, "--drms", options.drms) ||
           VG_BOOL_CLO(argument, "--collect-cct", options.contexts) ||
           VG_BOOL_CLO(argument, "--single-log", options.single_log) ||
           VG_BOOL_CLO(argument, "--incremental-log", options.incremental) ||
           VG_BOOL_CLO(argument, "--instr-atstart", options.instrument_at_start) ||
           VG_BOOL_CLO(argument, "--collect-mpi", options.collect_mpi) ||
           VG_BOOL_CLO(argument, "--hand-over-dumps", options.hand_over_dumps) ||
           VG_BOOL_CLO(argument, "--progress", options.progress) ||
           VG_BOOL_CLO(argument, "--defer-lines", options.defer_lines) ||
           VG_BOOL_CLO(argument, "--roll-call", options.roll_call) ||
           VG_BOOL_CLO(argument, "--fast-path", options.fast_path);
}

Bool options_parse(const HChar *argument)
{
    const char *value = NULL;
    if (VG_STR_CLO(argument, "--memory-resolution", value))
        options.resolution = resolution(argument, value);
    else if (VG_STR_CLO(argument, "--cost", value))
        options.cost_unit = cost_unit(argument, value);
    else if (VG_STR_CLO(argument, "--log-dir", value))
        options.log_dir = path(argument, value);
    else if (VG_STR_CLO(argument, "--aprof-out-file", value))
        options.out_file = path(argument, value);
    else if (VG_STR_CLO(argument, "--workload", value))
        options.workload = positive_number(argument, value, UINT64_MAX);
    else if (VG_STR_CLO(argument, "--lang", value))
        options.language = value;
    else if (VG_STR_CLO(argument, "--per", value))
        options.per_marks |= mark_for(argument, value);
    else if (VG_STR_CLO(argument, "--toggle-collect", value))
        options.toggle_marks |= mark_for(argument, value);
    else if (VG_BOOL_CLO(argument, "--collect-atstart", options.collect_at_start))
        has_chosen_to_collect = true;
    else if (VG_STR_CLO(argument, "--clock-headroom", value))
        options.clock_headroom = positive_number(argument, value, UINT32_MAX);
    else if (VG_STR_CLO(argument, "--started-in", value))
        options.started_in = path(argument, value);
    else if (VG_STR_CLO(argument, "--first-name", value))
        options.first_name = path(argument, value);
    else if (VG_STR_CLO(argument, "--held-folder", value))
        options.held_folder = (int)positive_number(argument, value, INT32_MAX);
    else
        return parse_switch(argument);
    return True;
}

void options_pass_on(const char *name, const char *value)
{
    char *argument = text_format("%s=%s", name, value);
    for (Word i = VG_(args_for_valgrind_noexecpass); i < VG_(sizeXA)(VG_(args_for_valgrind)); i++) {
        char **older = VG_(indexXA)(VG_(args_for_valgrind), i);
        if (VG_STREQN(VG_(strlen)(name) + 1, *older, argument)) {
            *older = argument;
            return;
        }
    }
    VG_(addToXA)(VG_(args_for_valgrind), &argument);
}

void options_finish(void)
{
    if (options.toggle_marks && !has_chosen_to_collect)
        options.collect_at_start = False;
    options.picks_a_part =
        options.toggle_marks || has_chosen_to_collect || !options.instrument_at_start;
    options.descendant = options.started_in;
    if (options.descendant)
        return;
    /* A traced exec starts Valgrind anew with these arguments, wherever the program then is. */
    const char *folder = VG_(get_startup_wd)();
    options.started_in = folder ? folder : ".";
    options_pass_on("--started-in", options.started_in);
}

void options_print(void)
{
    static const char usage[] =
        "    --input-sizes=yes|no      no: only calls and costs, in about half the time [yes]\n"
        "    --drms=yes|no             count a cell again after the kernel or another\n"
        "                              thread has refilled it [yes]\n"
        "    --memory-resolution=1|2|4|8|16  bytes in a cell [4]\n"
        "    --cost=instructions|blocks  what to count as cost [instructions]\n"
        "    --collect-cct=yes|no      keep tuples for each calling context [no]\n"
        "    --single-log=yes|no       one file for the process, or one a thread [yes]\n"
        "    --incremental-log=yes|no  add to the program's earlier profile [no]\n"
        "    --log-dir=<dir>           where to write PROG_PID_TID_RESOLUTION.aprof\n"
        "                              [where the program started]\n"
        "    --aprof-out-file=<file>   an exact name instead, with %p and %q{VAR}\n"
        "    --workload=<number>       the size of this run's whole input\n"
        "    --lang=python|lua         profile a script's functions and lines\n"
        "    --per=<name>              judge each call of this routine by itself\n"
        "    --toggle-collect=<name>   collect only inside this routine\n"
        "    --collect-atstart=yes|no  collect from the start [no with --toggle-collect]\n"
        "    --instr-atstart=yes|no    instrument from the start [yes]\n"
        "    --collect-mpi=yes|no      collect inside the calls of MPI, where ranks spin [yes]\n";
    VG_(printf)("%s", usage);
}

void options_print_debugging(void)
{
    static const char usage[] =
        "    --fast-path=yes|no        no: handle each access by itself, plainly [yes]\n"
        "    --clock-headroom=<ticks>  renumber the timestamps this often\n"
        "    --defer-lines=yes|no      leave source lines to the aprof command [no]\n"
        "    --roll-call=yes|no        leave a link in --log-dir for each lost profile [no]\n"
        "    --hand-over-dumps=yes|no  at a dump, wait for aprof run to store it [no]\n"
        "    --progress=yes|no         note the cost so far in --log-dir [no]\n"
        "    --started-in=<dir> --first-name=<file> --held-folder=<fd>\n"
        "                              passed by aprof to the programs that it follows\n";
    VG_(printf)("%s", usage);
}
