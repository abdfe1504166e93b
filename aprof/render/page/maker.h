/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the parts of a page's data share while they are made. */
#ifndef APROF_RENDER_PAGE_MAKER_H
#define APROF_RENDER_PAGE_MAKER_H

#include "render/page/datasets.h"
#include "render/page/source.h"

typedef struct {
    const Profile *profile; /* that is shown, pooled: the page numbers routines by its ids */
    PageDatasets datasets;
    PageSource *source;
    size_t thrift; /* divides each budget; over 1 in the further measures */
} PageMaker;

/* The page's number for a routine of one of the runs, parts or measures; null for NULL. */
static inline json_t *page_routine(const PageMaker *maker, const Routine *routine)
{
    const Routine *own = routine ? routine_in(maker->profile, routine) : NULL;
    return own ? json_count(own->id) : json_null();
}

/* An array of the texts, which it frees. */
static inline json_t *page_texts(GStrv texts)
{
    json_t *all = json_array();
    for (char **text = texts; *text; text++)
        json_array_append_new(all, json_text(*text));
    g_strfreev(texts);
    return all;
}

#endif
