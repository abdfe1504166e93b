/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/live/status_line.h"

#include <glib.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#define SAVE_CURSOR "\0337"
#define RESTORE_CURSOR "\0338"
#define MAKE_ROOM "\033D\033M" /* down and up again, which scrolls if the cursor is at the foot */
#define CLEAR_ROW "\033[%d;1H\033[2K"

enum { USUAL_ROWS = 24, USUAL_COLUMNS = 80, FEWEST_ROWS = 4 };

static int held_row; /* 0 if none */

bool status_line_is_possible(void)
{
    return isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

/* A terminal that is not our controlling one has no foreground to ask about. */
static bool may_draw(void)
{
    struct termios modes;
    pid_t foreground = tcgetpgrp(STDERR_FILENO);
    return (foreground < 0 || foreground == getpgrp()) && tcgetattr(STDERR_FILENO, &modes) == 0 &&
           (modes.c_lflag & ICANON);
}

static struct winsize screen_size(void)
{
    struct winsize size = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    return (struct winsize){.ws_row = size.ws_row ? size.ws_row : USUAL_ROWS,
                            .ws_col = size.ws_col ? size.ws_col : USUAL_COLUMNS};
}

/* Each sequence is one write, so that none of the program's output comes within it. */
void status_line_show(const char *text)
{
    struct winsize size = screen_size();
    int rows = size.ws_row, columns = size.ws_col;
    if (rows < FEWEST_ROWS || !may_draw()) {
        status_line_hide();
        return;
    }
    if (rows != held_row) {
        status_line_hide();
        fprintf(stderr, MAKE_ROOM SAVE_CURSOR "\033[1;%dr" RESTORE_CURSOR, rows - 1);
    }
    held_row = rows;
    fprintf(stderr, SAVE_CURSOR "\033[m" CLEAR_ROW "%.*s" RESTORE_CURSOR, rows, columns - 1, text);
}

/* After a change of size, the row may hold the program's output. */
void status_line_hide(void)
{
    if (held_row && held_row == screen_size().ws_row)
        fprintf(stderr, SAVE_CURSOR "\033[r" CLEAR_ROW RESTORE_CURSOR, held_row);
    else if (held_row)
        fputs(SAVE_CURSOR "\033[r" RESTORE_CURSOR, stderr);
    held_row = 0;
}
