/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads a name from each line, and prints its plain, short and bare forms, with tabs between them.
 * A form that --routine would not accept for the name is printed after a "!". */
#include "analysis/names/patterns.h"

#include <stdio.h>

int main(void)
{
    static char *(*const forms[])(const char *) = {name_plain, name_short, name_bare};
    char *line = NULL;
    for (size_t room = 0; getline(&line, &room, stdin) > 0;) {
        g_autoptr(Profile) profile = profile_new();
        profile_routine(profile, g_strchomp(line), "prog", 0);
        for (size_t i = 0; i < COUNT_OF(forms); i++) {
            g_autofree char *form = forms[i](line);
            g_autoptr(GPtrArray) found = routines_matching(profile, form);
            printf("%s%s%c", found->len ? "" : "!", form, i + 1 < COUNT_OF(forms) ? '\t' : '\n');
        }
    }
    free(line);
    return 0;
}
