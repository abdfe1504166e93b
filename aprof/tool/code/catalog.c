/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/code/catalog.h"

#include "tool/core/options.h"

Profile *catalog;

void catalog_start(void)
{
    catalog = profile_new();
}

void catalog_warn(WarningKind kind, char *sentence)
{
    size_t known = catalog->warnings.count;
    profile_warn(catalog, (Warning){.kind = kind, .text = sentence});
    if (known < catalog->warnings.count && !options.roll_call)
        say("%s", sentence);
    host_free(sentence);
}
