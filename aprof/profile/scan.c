/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "profile/scan.h"

enum { FIRST_CAPACITY = 1 << 16 };

bool scan_expect(Scanner *in, bool condition, const char *cause)
{
    if (!condition && !in->cause)
        in->cause = cause;
    return !in->cause;
}

void scan_free(Scanner *in)
{
    host_free(in->buffer);
}

/* Moves the unfinished line to the front and reads more after it, keeping a byte for its NUL. */
static void refill(Scanner *in)
{
    if (in->next) {
        in->filled -= in->next;
        __builtin_memmove(in->buffer, in->buffer + in->next, in->filled);
        in->next = 0;
    }
    if (in->filled + 1 >= in->capacity) {
        in->capacity *= 2;
        in->buffer = host_resize(in->buffer, in->capacity);
    }
    long count = in->read(in->source, in->buffer + in->filled, in->capacity - in->filled - 1);
    scan_expect(in, count >= 0, "the file cannot be read");
    in->drained = count <= 0;
    in->filled += in->drained ? 0 : (size_t)count;
    in->buffer[in->filled] = '\0';
}

static bool is_space(char c)
{
    return c == ' ' || c == '\t' || c == '\r';
}

static void skip_byte_order_mark(Scanner *in)
{
    if (in->at[0] == '\xef' && in->at[1] == '\xbb' && in->at[2] == '\xbf')
        in->at += 3;
}

bool scan_line(Scanner *in)
{
    if (in->cause || (in->drained && in->next >= in->filled))
        return false;
    in->line++;
    if (!in->buffer) {
        in->capacity = FIRST_CAPACITY;
        in->buffer = host_alloc(in->capacity);
    }
    size_t length = 0;
    for (;;) {
        const char *start = in->buffer + in->next;
        while (start[length] && start[length] != '\n')
            length++;
        if (!scan_expect(in, length <= FORMAT_MAX_LINE, "the line is over the limit of 16 MiB"))
            return false;
        if (in->next + length < in->filled || in->drained)
            break;
        refill(in);
    }
    in->at = in->buffer + in->next;
    in->next += length;
    if (!length && in->next == in->filled && in->line > 1) {
        in->line--; /* nothing follows the last line break */
        return false;
    }
    scan_expect(in, in->next == in->filled || in->at[length] == '\n',
                "this is binary data or UTF-16, and a profile is plain text");
    in->next++;
    while (length && is_space(in->at[length - 1]))
        length--;
    in->at[length] = '\0';
    if (in->line == 1)
        skip_byte_order_mark(in);
    return !in->cause;
}

bool scan_more(Scanner *in)
{
    while (is_space(*in->at))
        in->at++;
    return *in->at && !in->cause;
}

bool scan_end(Scanner *in)
{
    return scan_expect(in, !scan_more(in), "the record has too many fields");
}

static bool start_field(Scanner *in)
{
    return scan_expect(in, scan_more(in), "the record has too few fields; was the file cut short?");
}

static bool ends_field(char c)
{
    return !c || is_space(c);
}

char scan_tag(Scanner *in)
{
    if (!scan_more(in))
        return 0;
    char tag = lower_case(*in->at++);
    return (char)(ends_field(*in->at) ? tag : '?');
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

Wide scan_wide(Scanner *in)
{
    enum { DIGITS_IN_64_BITS = 19 };
    if (!start_field(in))
        return 0;
    char *at = in->at;
    uint64_t head = 0;
    for (int i = 0; i < DIGITS_IN_64_BITS && is_digit(*at); i++)
        head = head * 10 + (uint64_t)(*at++ - '0');
    Wide value = head;
    for (; is_digit(*at); at++) {
        bool over = __builtin_mul_overflow(value, 10, &value) ||
                    __builtin_add_overflow(value, *at - '0', &value);
        if (!scan_expect(in, !over, "a number is over the limit of 128 bits"))
            return 0;
    }
    in->at = at;
    return scan_expect(in, ends_field(*at), "a field is not a whole number from 0 up") ? value : 0;
}

uint64_t scan_number(Scanner *in)
{
    Wide value = scan_wide(in);
    return scan_expect(in, value <= UINT64_MAX, "a number is over the limit of 64 bits") ? value
                                                                                         : 0;
}

uint64_t scan_id(Scanner *in)
{
    uint64_t id = scan_number(in);
    return scan_expect(in, id <= FORMAT_MAX_ID, "an id is over the limit of 100,000,000") ? id : 0;
}

/* Passes over the next field if it is this word, in any letter case. */
static bool take_word(Scanner *in, const char *word)
{
    size_t length = 0;
    while (word[length] && lower_case(in->at[length]) == word[length])
        length++;
    if (word[length] || !ends_field(in->at[length]))
        return false;
    in->at += length;
    return true;
}

uint64_t scan_optional_id(Scanner *in)
{
    return start_field(in) && take_word(in, "-1") ? NO_ID : scan_id(in);
}

unsigned scan_choice(Scanner *in, const char *const *words, const char *cause)
{
    for (unsigned i = 0; start_field(in) && words[i]; i++)
        if (take_word(in, words[i]))
            return i;
    scan_expect(in, false, cause);
    return 0;
}

static int hex_digit(char c)
{
    c = lower_case(c);
    if (is_digit(c))
        return c - '0';
    return c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

/* Replaces each \xNN in place. Any other backslash stands for itself. */
static const char *unescape(const Scanner *in, char *text)
{
    char *to = text;
    for (const char *from = text; *from; from++) {
        bool escape = in->escapes && from[0] == '\\' && from[1] == 'x' && hex_digit(from[2]) >= 0 &&
                      hex_digit(from[3]) >= 0;
        int byte = escape ? 16 * hex_digit(from[2]) + hex_digit(from[3]) : 0;
        *to++ = (char)(byte ? byte : *from);
        from += byte ? 3 : 0;
    }
    *to = '\0';
    return text;
}

const char *scan_quoted(Scanner *in)
{
    if (!start_field(in) || !scan_expect(in, *in->at == '"', "a name lacks its opening quote"))
        return "";
    char *text = in->at + 1;
    char *end = text;
    while (*end && !(*end == '"' && ends_field(end[1])))
        end++;
    if (!scan_expect(in, *end, "a name lacks its closing quote; was the file cut short?"))
        return "";
    *end = '\0';
    in->at = end + 1;
    return *text ? unescape(in, text) : "?";
}

const char *scan_rest(Scanner *in)
{
    if (!scan_more(in))
        return "";
    char *text = in->at;
    in->at += host_text_length(text);
    return unescape(in, text);
}
