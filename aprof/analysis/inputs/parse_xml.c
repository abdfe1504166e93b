/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The part of parse.h that reads XML. The children of one element that share a name are a group.
 * No entity is expanded and no other file is read. */
#include "analysis/inputs/parse.h"

#include <expat.h>

/* An element that has not ended yet, or the file. */
typedef struct {
    uint32_t group, record;
    size_t filled;      /* to the end of its latest child */
    GHashTable *groups; /* of its children, by step; NULL until it has one */
} Element;

typedef struct {
    Records *records;
    XML_Parser parser;
    LIST(Element) open;
} Reader;

static size_t end_of_tag(const Reader *reader)
{
    return (size_t)(XML_GetCurrentByteIndex(reader->parser) +
                    XML_GetCurrentByteCount(reader->parser));
}

static uint32_t group_of_child(Records *records, Element *parent, const char *name)
{
    g_autofree char *step = g_strconcat("/", name, NULL);
    if (!parent->groups)
        parent->groups = g_hash_table_new(g_str_hash, g_str_equal);
    uint32_t group = GPOINTER_TO_UINT(g_hash_table_lookup(parent->groups, step));
    if (!group) {
        group = records_add_group(records, parent->group, step);
        g_hash_table_insert(parent->groups, (char *)records->groups.at[group].step,
                            GUINT_TO_POINTER(group));
    }
    return group;
}

static void on_start(void *data, const char *name, G_GNUC_UNUSED const char **attributes)
{
    Reader *reader = data;
    Element *parent = &reader->open.at[reader->open.count - 1];
    Element child = {group_of_child(reader->records, parent, name), .filled = end_of_tag(reader)};
    child.record = records_begin(reader->records, child.group, parent->filled);
    LIST_PUSH(reader->open, child);
}

static void on_end(void *data, G_GNUC_UNUSED const char *name)
{
    Reader *reader = data;
    Element *ended = &reader->open.at[--reader->open.count];
    records_end(reader->records, ended->record, ended[-1].filled = end_of_tag(reader));
    g_clear_pointer(&ended->groups, g_hash_table_unref);
}

/* Only the markup matters, so any encoding that extends ASCII may pass for letters beyond it. */
static int on_unknown_encoding(G_GNUC_UNUSED void *data, G_GNUC_UNUSED const char *name,
                               XML_Encoding *encoding)
{
    enum { ASCII = 128, IDEOGRAPHS = 0x4e00 };
    for (int byte = 0; byte < (int)COUNT_OF(encoding->map); byte++)
        encoding->map[byte] = byte < ASCII ? byte : IDEOGRAPHS + byte;
    return XML_STATUS_OK;
}

Problem parse_xml(Records *records)
{
    Reader reader = {records, .parser = XML_ParserCreate(NULL)};
    LIST_PUSH(reader.open, (Element){0});
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetUnknownEncodingHandler(reader.parser, on_unknown_encoding, NULL);
    XML_SetDefaultHandler(reader.parser, NULL); /* which leaves entities as they are */
    Problem problem = {0};
    if (XML_Parse(reader.parser, records->text, (int)records->bytes, true) != XML_STATUS_OK)
        problem = (Problem){
            g_strconcat("it is not XML: ", XML_ErrorString(XML_GetErrorCode(reader.parser)), NULL),
            XML_GetCurrentLineNumber(reader.parser)};
    XML_ParserFree(reader.parser);
    LIST_EACH (element, reader.open)
        g_clear_pointer(&element->groups, g_hash_table_unref);
    LIST_FREE(reader.open);
    return problem;
}
