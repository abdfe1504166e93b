/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/code/catalog.h"

Profile *catalog;

void catalog_start(void)
{
    catalog = profile_new();
}
