/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Joins assets/index.html, the files that it names and the data into one self-contained page. */
#ifndef APROF_RENDER_PAGE_PAGE_H
#define APROF_RENDER_PAGE_PAGE_H

#include "render/formats/table.h"

/* The text of a file in assets/. The caller frees it. */
typedef char *(*ReadAsset)(const char *name);

void page_print(FILE *out, const json_t *data, ReadAsset read_asset);

#endif
