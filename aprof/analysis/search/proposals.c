/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/search/proposals.h"

#include "analysis/inputs/lines.h"
#include "analysis/search/edits.h"

#include <math.h>

enum {
    DRAWS_OF_A_FAMILY = 30, /* before another has its turn */
    FAMILIES_TRIED = 300,   /* before the shapes are taken to be used up */
    DRAWS_FOR_A_MATCH = 40,
    FIRST_NAMES = 5, /* of a shape, which may get a counter by themselves */
};

/* One shape in the making. */
typedef struct {
    const Outline *outline;
    GRand *random;
    Shape shape;
    bool is_spoilt; /* a repeat did not fit */
} Draw;

static size_t below(const Draw *draw, size_t count)
{
    return (size_t)g_rand_int_range(draw->random, 0, (gint32)count);
}

static bool one_in(const Draw *draw, size_t count)
{
    return below(draw, count) == 0;
}

static size_t about(const Draw *draw, double mean)
{
    return (size_t)(-mean * log(1 - g_rand_double(draw->random)));
}

static char *text_of(const Draw *draw, Item item)
{
    size_t start = outline_offset(draw->outline, item.span.first);
    size_t bytes = MIN(outline_offset(draw->outline, item.span.end) - start, LONGEST_REPEAT + 1);
    return g_strdup_printf("%.*s%.*s", (int)bytes, draw->outline->sample->text + start,
                           item.is_last, &item.separator);
}

static void put_text(Draw *draw, size_t token, char *text)
{
    draw->is_spoilt |= !shape_add(&draw->shape, outline_offset(draw->outline, token), text);
    g_free(text);
}

static void put(Draw *draw, size_t token, Item item)
{
    put_text(draw, token, text_of(draw, item));
}

static Item any_span(const Draw *draw)
{
    size_t count = draw->outline->tokens.count, first = below(draw, count);
    size_t end = first + 1 + about(draw, one_in(draw, 3) ? 12 : 3);
    return (Item){{first, MIN(end, count)}, one_in(draw, 2) ? ' ' : '\n', one_in(draw, 6)};
}

static Item any_item(const Draw *draw)
{
    const Outline *outline = draw->outline;
    if (outline->pairs.count && one_in(draw, 3))
        return (Item){outline->pairs.at[below(draw, outline->pairs.count)].whole,
                      ", \n"[below(draw, 3)], one_in(draw, 2)};
    return outline->items.at[below(draw, outline->items.count)];
}

/* An opener that is never closed, or the reverse, sends many a parser looking. */
static Item any_half(const Draw *draw)
{
    if (!draw->outline->pairs.count)
        return any_span(draw);
    Pair pair = draw->outline->pairs.at[below(draw, draw->outline->pairs.count)];
    return (Item){.span = one_in(draw, 3) ? (Span){pair.inside.end, pair.whole.end}
                                          : (Span){pair.whole.first, pair.inside.first}};
}

static Item any_part(const Draw *draw)
{
    return one_in(draw, 3) ? any_half(draw) : one_in(draw, 3) ? any_span(draw) : any_item(draw);
}

/* At the end of the sample, nothing closes what the copies open. */
static size_t place_for(const Draw *draw, Item item)
{
    if (one_in(draw, 4))
        return draw->outline->tokens.count;
    return one_in(draw, 10) ? any_item(draw).span.first : item.span.first;
}

static void draw_item(Draw *draw)
{
    Item item = any_item(draw);
    put(draw, item.span.first, item);
}

static void draw_span(Draw *draw)
{
    Item span = any_span(draw);
    put(draw, place_for(draw, span), span);
}

static bool holds(Span outer, Span inner)
{
    return outer.first <= inner.first && inner.end <= outer.end;
}

/* What lies between a pair and something within it can often be repeated on both sides. */
static void draw_nest(Draw *draw)
{
    const Outline *outline = draw->outline;
    if (!outline->pairs.count)
        return;
    size_t index = below(draw, outline->pairs.count);
    Pair pair = outline->pairs.at[index];
    Span outer = pair.whole, inner = pair.inside;
    size_t later = index + 1 + about(draw, 3),
           token = inner.first + below(draw, inner.end - inner.first + 1);
    if (one_in(draw, 3) && later < outline->pairs.count &&
        holds(inner, outline->pairs.at[later].whole))
        inner = outline->pairs.at[later].whole;
    else if (one_in(draw, 2) && token < inner.end)
        inner = (Span){token, token + 1};
    put(draw, outer.first, (Item){.span = {outer.first, inner.first}});
    put(draw, outer.end, (Item){.span = {inner.end, outer.end}});
}

static size_t line_start(const Outline *outline, size_t token)
{
    size_t limit = token > LONGEST_REPEAT ? token - LONGEST_REPEAT : 0;
    while (token > limit && outline->tokens.at[token - 1].kind != TOKEN_NEWLINE)
        token--;
    return token;
}

/* A table stays whole if the same cell is repeated in each row. */
static void draw_column(Draw *draw)
{
    const Outline *outline = draw->outline;
    const Item *items = outline->items.at, *end = items + outline->items.count;
    const Item *chosen = items + below(draw, outline->items.count), *row = chosen;
    size_t start = line_start(outline, chosen->span.first);
    while (row > items && row[-1].separator == chosen->separator && row[-1].span.first >= start)
        row--;
    size_t column = (size_t)(chosen - row), rows = one_in(draw, 2) ? MOST_REPEATS : 2;
    while (rows-- && row + column < end && row[column].separator == chosen->separator &&
           line_start(outline, row[column].span.first) == start) {
        put(draw, row[column].span.first, row[column]);
        start = row[column].span.first;
        while (start < outline->tokens.count && outline->tokens.at[start++].kind != TOKEN_NEWLINE)
            continue;
        while (row < end && row->separator == chosen->separator && row->span.first < start)
            row++;
    }
    draw->is_spoilt |= draw->shape.count < 2;
}

/* Parts that share a word are often a definition and its use. */
static Item part_like(const Draw *draw, Item first)
{
    size_t token = first.span.first + below(draw, first.span.end - first.span.first);
    g_autofree char *word = text_of(draw, (Item){.span = {token, token + 1}});
    Item other = any_part(draw);
    for (int i = 0; i < DRAWS_FOR_A_MATCH; i++, other = any_part(draw)) {
        g_autofree char *text = text_of(draw, other);
        if (strstr(text, word) && (other.span.end <= token || other.span.first > token))
            break;
    }
    return other;
}

static void draw_two(Draw *draw)
{
    Item first = any_part(draw), second = one_in(draw, 2) ? part_like(draw, first) : any_part(draw);
    bool are_together = one_in(draw, 3);
    size_t place = are_together ? place_for(draw, first) : first.span.first;
    put(draw, place, first);
    put(draw, are_together ? place : second.span.first, second);
}

static void draw_two_items(Draw *draw)
{
    draw_item(draw);
    draw_item(draw);
}

static void draw_joined(Draw *draw)
{
    Item first = any_part(draw);
    GString *text = g_string_new(NULL);
    for (size_t i = 0, count = 2 + below(draw, 2); i < count; i++) {
        g_autofree char *part = text_of(draw, i ? any_part(draw) : first);
        g_string_append(text, part);
    }
    put_text(draw, place_for(draw, first), g_string_free(text, FALSE));
}

/* What is done for each item may take longer in a deep place. */
static void draw_item_in_nest(Draw *draw)
{
    draw_nest(draw);
    if (draw->shape.count < 2)
        return;
    Item item = any_item(draw);
    for (int i = 0; i < DRAWS_FOR_A_MATCH; i++, item = any_item(draw)) {
        size_t offset = outline_offset(draw->outline, item.span.first);
        if (draw->shape.repeats[0].offset < offset && offset < draw->shape.repeats[1].offset)
            break;
    }
    put(draw, item.span.first, item);
}

static const struct Family {
    void (*draw)(Draw *);
    size_t weight;
    size_t thorough; /* one in so many is followed to other sizes whatever its first run shows */
} families[] = {
    {draw_item, 6, 4}, {draw_nest, 3, 1},      {draw_column, 1, 2}, {draw_span, 5, 8},
    {draw_two, 4, 8},  {draw_two_items, 1, 8}, {draw_joined, 4, 8}, {draw_item_in_nest, 1, 8},
};

static const struct Family *any_family(const Draw *draw)
{
    size_t total = 0, index = 0;
    for (size_t i = 0; i < COUNT_OF(families); i++)
        total += families[i].weight;
    for (size_t lot = below(draw, total); lot >= families[index].weight; index++)
        lot -= families[index].weight;
    return &families[index];
}

/* A name that must be unique usually comes first. */
static void add_counters(Draw *draw)
{
    g_auto(GStrv) names = shape_names(&draw->shape);
    size_t count = g_strv_length(names);
    if (!count || one_in(draw, 2))
        return;
    const char *name =
        one_in(draw, 6) ? NULL : names[one_in(draw, 3) ? 0 : below(draw, MIN(count, FIRST_NAMES))];
    draw->is_spoilt |= !shape_number(&draw->shape, name);
}

/* Shapes count as one if their copies and what stands around them differ only in digits, or in
 * where the cycle of the copies is taken to start. */
static char *key_of(const Shape *shape)
{
    enum { BYTES_BEFORE = 8, BYTES_AFTER = 2 };
    const char *sample = shape->sample->text;
    GString *key = g_string_new(NULL);
    for (const Repeat *repeat = shape->repeats; repeat < shape->repeats + shape->count; repeat++) {
        size_t length = strlen(repeat->text), turn = length, at = repeat->offset;
        for (; at && turn && sample[at - 1] == repeat->text[turn - 1]; at--)
            turn--;
        size_t before = MIN(at, BYTES_BEFORE);
        g_string_append_printf(key, "%.*s\1%s%.*s\1%.*s\1", (int)before, sample + at - before,
                               repeat->text + turn, (int)turn, repeat->text, BYTES_AFTER,
                               sample + repeat->offset);
    }
    g_strdelimit(key->str, "123456789", '0');
    return g_string_free(key, FALSE);
}

bool proposals_next(Proposals *proposals, Proposal *proposal)
{
    Draw draw = {.random = proposals->random};
    for (int turn = 0; turn < FAMILIES_TRIED; turn++) {
        const struct Family *family = any_family(&draw);
        draw.outline = &proposals->outlines.at[below(&draw, proposals->outlines.count)];
        for (int i = 0; i < DRAWS_OF_A_FAMILY; i++) {
            draw.shape = (Shape){.sample = draw.outline->sample};
            draw.is_spoilt = false;
            family->draw(&draw);
            add_counters(&draw);
            if (draw.is_spoilt || !draw.shape.count ||
                !g_hash_table_add(proposals->seen, key_of(&draw.shape)))
                continue;
            *proposal = (Proposal){draw.shape, one_in(&draw, family->thorough)};
            return true;
        }
    }
    return false;
}

Proposals proposals_new(uint64_t seed)
{
    guint32 halves[] = {(guint32)seed, (guint32)(seed >> 32)};
    return (Proposals){.random = g_rand_new_with_seed_array(halves, COUNT_OF(halves)),
                       .seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

void proposals_add(Proposals *proposals, const Sample *sample)
{
    LIST_PUSH(proposals->outlines, outline_of(sample));
}

void proposals_free(Proposals *proposals)
{
    LIST_EACH (outline, proposals->outlines)
        outline_free(outline);
    LIST_FREE(proposals->outlines);
    g_rand_free(proposals->random);
    g_hash_table_unref(proposals->seen);
}
