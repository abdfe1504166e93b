/* The self-contained page. Its HTML, CSS and JavaScript are the files in page/; this side makes the
 * data that they show (page/data.js gives its shape) and joins everything into one file. */
#ifndef APROF_RENDER_PAGE_PAGE_H
#define APROF_RENDER_PAGE_PAGE_H

#include "analysis/compare/diff.h"
#include "render/formats/table.h"

/* The text of a source file and when it last changed, or NULL. The caller frees it. */
typedef char *(*ReadSource)(const char *path, uint64_t *modified);

/* The text of a file in page/. The caller frees it. */
typedef char *(*ReadAsset)(const char *name);

/* The last version is shown, and compared with the first if there are two. A NULL `read_source`
 * leaves the source text out. */
json_t *page_data(const Versions *versions, ReadSource read_source);

void page_print(FILE *out, const json_t *data, ReadAsset read_asset);

#endif
