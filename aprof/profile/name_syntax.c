/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "profile/name_syntax.h"

static bool is_among(char c, const char *set)
{
    while (*set && *set != c)
        set++;
    return *set;
}

static size_t length_before(const char *text, const char *set)
{
    size_t length = 0;
    while (text[length] && !is_among(text[length], set))
        length++;
    return length;
}

static bool starts_with(const char *text, const char *start)
{
    while (*start && *start == *text)
        start++, text++;
    return !*start;
}

static bool has_scope(const char *text)
{
    while (*text && !starts_with(text, "::"))
        text++;
    return *text;
}

static bool is_word_character(char c)
{
    return (c >= '0' && c <= '9') || (lower_case(c) >= 'a' && lower_case(c) <= 'z') || c == '_';
}

static bool starts_operator(const char *name, const char *at)
{
    return *at == 'o' && (at == name || !is_word_character(at[-1])) &&
           starts_with(at, "operator") && !is_word_character(at[host_text_length("operator")]);
}

/* Past an operator's name, whose brackets and spaces are no syntax. Template arguments may follow
 * it with no space between, as in operator!=<T>. */
static const char *skip_operator(const char *at)
{
    static const char *const signs[] = {
        "<=>", "<<=", ">>=", "->*", "()", "[]", "\"\" ", "<<", ">>",
        "<=",  ">=",  "==",  "!=",  "&&", "||", "++",    "--", "->"};
    at += host_text_length("operator");
    if (*at == ' ')
        return at + length_before(at, "(<");
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (starts_with(at, signs[i]))
            return at + host_text_length(signs[i]);
    return *at && is_among(*at, "<>=!+-*/%^&|~,") ? at + 1 + (at[1] == '=') : at;
}

/* Within round brackets, < and > may compare. */
const char *name_skip_brackets(const char *start)
{
    size_t angles = 0, others = 0;
    const char *at = start;
    do {
        if (at > start && starts_operator(start, at) && at[host_text_length("operator")] != ' ') {
            at = skip_operator(at);
            continue;
        }
        if (is_among(*at, "([{"))
            others++;
        else if (others && is_among(*at, ")]}"))
            others--;
        else if (!others && is_among(*at, "<>") && (at == start || at[-1] != '-'))
            angles += *at == '<' ? 1 : -1;
        at++;
    } while (*at && (angles || others));
    return at;
}

/* Whether the name is of C++ or Rust. Go's have a dot before any bracket, and a region's is free
 * text. */
static bool has_syntax(const char *name)
{
    const char *bracket = name + length_before(name, "<(");
    if (has_scope(name) || starts_operator(name, name) || starts_with(name, "decltype ("))
        return true;
    return *bracket && bracket > name && bracket[-1] != ' ' &&
           length_before(name, ".") > (size_t)(bracket - name);
}

static char *append(char *end, const char *from, const char *until)
{
    while (from < until)
        *end++ = *from++;
    return end;
}

/* Returns the end of what it wrote. */
static char *strip(const char *name, char *plain)
{
    static const char anonymous[] = "(anonymous namespace)::";
    char *end = plain;
    for (const char *at = name, *next; *at; at = next) {
        bool starts_part = at == name || at[-1] == ':' || at[-1] == ' ';
        bool follows_scope = end - plain >= 2 && end[-2] == ':' && end[-1] == ':';
        next = is_among(*at, "<([{") ? name_skip_brackets(at) : at + 1;
        if (starts_with(at, anonymous)) {
            next = at + host_text_length(anonymous);
        } else if (starts_part && starts_operator(name, at)) {
            next = skip_operator(at);
            end = append(end, at, next);
            next += starts_with(next, " <");
        } else if (*at == '(' && !starts_part) {
            if (!has_scope(next))
                break; /* the parameters; else those of the function around a local name */
            next += starts_with(next, " const") ? host_text_length(" const") : 0;
        } else if (*at == ' ') {
            if (*next && !is_among(*next, "[("))
                end = plain; /* that was the return type */
        } else if (!is_among(*at, "<[") || (*at == '<' && at == name)) {
            end = append(end, at, next);
        } else if (follows_scope && !starts_with(at, "<impl")) {
            end -= 2; /* Rust's f::<T> */
        } else if (follows_scope && starts_with(next, "::")) {
            next += 2; /* Rust's m::<impl T>::f */
        }
    }
    return end;
}

char *name_without_syntax(const char *name, char *plain)
{
    char *end = has_syntax(name) ? strip(name, plain) : plain;
    if (end == plain)
        end = append(plain, name, name + host_text_length(name));
    *end = '\0';
    return plain;
}

/* Dice's coefficient over pairs of letters. */
double name_resemblance(const char *pattern, const char *name)
{
    size_t shared = 0;
    for (const char *pair = pattern; pair[0] && pair[1]; pair++) {
        const char *at = name;
        while (*at && (lower_case(at[0]) != lower_case(pair[0]) ||
                       lower_case(at[1]) != lower_case(pair[1])))
            at++;
        shared += *at != '\0';
    }
    return 2.0 * (double)shared / (double)(host_text_length(pattern) + host_text_length(name) + 1);
}
