/* Making bytes safe: UTF-8 repair, escape sequences, line ends and control characters. */
#include "base/filter.h"

enum { ESC = 0x1b, LONGEST_SEQUENCE = 4096 };
#define EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))
#define REPLACEMENT TC_STR("\xef\xbf\xbd")

/* What to do with the next `length` bytes. Length 0: the input ends too early to tell. */
struct step {
    size_t length;
    bool keep;
    tc_str instead;
};

static struct step step_keep(size_t length) { return (struct step){length, true, {0}}; }
static struct step step_swap(size_t length, tc_str with) {
    return (struct step){length, false, with};
}

/* The length of the printable ASCII at the start or, with `any_ascii`, of the ASCII. */
static size_t span_ascii(tc_str bytes, bool any_ascii) {
    size_t at = 0;
    for (uint64_t word; at + sizeof word <= bytes.len; at += sizeof word) {
        memcpy(&word, bytes.ptr + at, sizeof word);
        if (!any_ascii)
            word |= (word - EACH_BYTE(' ')) | (word + EACH_BYTE(1));
        if (word & EACH_BYTE(0x80))
            break;
    }
    unsigned char low = any_ascii ? 0 : ' ', high = any_ascii ? 0x7f : '~';
    while (at < bytes.len && (unsigned char)bytes.ptr[at] >= low &&
           (unsigned char)bytes.ptr[at] <= high)
        at++;
    return at;
}

static struct step step_character(struct filter *filter, const unsigned char *at, size_t left,
                                  bool last) {
    size_t length = at[0] < 0xc2 ? 0 : at[0] < 0xe0 ? 2 : at[0] < 0xf0 ? 3 : at[0] < 0xf5 ? 4 : 0;
    /* The second byte's range rules out overlong forms, surrogates and what is past U+10FFFF. */
    unsigned low = at[0] == 0xe0 ? 0xa0 : at[0] == 0xf0 ? 0x90 : 0x80;
    unsigned high = at[0] == 0xed ? 0x9f : at[0] == 0xf4 ? 0x8f : 0xbf;
    uint32_t code = at[0] & (0x7fu >> length);
    size_t taken = 1;
    for (; taken < length && taken < left && at[taken] >= low && at[taken] <= high; taken++) {
        code = code << 6 | (at[taken] & 0x3fu);
        low = 0x80;
        high = 0xbf;
    }
    if (taken != length) {
        if (length && taken == left && !last)
            return step_keep(0);
        filter->repaired = true;
        return step_swap(taken, REPLACEMENT);
    }
    if (filter->mode == TC_RAW)
        return step_keep(length);
    if (code == 0x85 || code == 0x2028 || code == 0x2029)
        return step_swap(length, TC_STR("\n"));
    if (code < 0xa0 || code == 0xfffe || code == 0xffff)
        return step_swap(length, REPLACEMENT);
    return step_keep(length);
}

/* The length of the escape sequence at `at`: 1 if there is none, 0 if it may go on past `left`. */
static size_t sequence_length(const unsigned char *at, size_t left) {
    size_t end = 2;
    if (left < 2)
        return 0;
    if (at[1] == '[') {
        while (end < left && at[end] >= ' ' && at[end] < '@')
            end++;
        return end == left ? 0 : at[end] >= '@' && at[end] <= '~' ? end + 1 : 1;
    }
    if (at[1] == ']') { /* a title or a link, which ends with BEL or with ESC \ */
        while (end < left && at[end] >= ' ')
            end++;
        if (end == left || (at[end] == ESC && end + 1 == left))
            return 0;
        return at[end] == '\a' ? end + 1 : at[end] == ESC && at[end + 1] == '\\' ? end + 2 : 1;
    }
    if (at[1] == '(') /* the choice of character set that `tput sgr0` prints */
        return left == 2 ? 0 : at[2] == 'B' ? 3 : 1;
    return 1;
}

size_t filter_escape_length(tc_str text) {
    text = tc_str_head(text, LONGEST_SEQUENCE);
    size_t length = sequence_length((const unsigned char *)text.ptr, text.len);
    return length > 1 ? length : 0;
}

static bool sequence_is_colour(const unsigned char *at, size_t length) {
    for (size_t index = 2; index < length - 1; index++)
        if (at[index] < '0' || at[index] > ';')
            return false;
    return at[1] == '[' && at[length - 1] == 'm';
}

static struct step step_control(tc_filter mode, const unsigned char *at, size_t left, bool last) {
    static const char pictures[] = "␀␁␂␃␄␅␆␇␈␉␊␋␌␍␎␏␐␑␒␓␔␕␖␗␘␙␚␛␜␝␞␟␡";
    if (at[0] == '\n' || at[0] == '\t')
        return step_keep(1);
    if (at[0] == '\r') {
        if (left == 1 && !last)
            return step_keep(0);
        return step_swap(1, left > 1 && at[1] == '\n' ? TC_STR("") : TC_STR("\n"));
    }
    if (at[0] == ESC) {
        size_t length = sequence_length(at, left < LONGEST_SEQUENCE ? left : LONGEST_SEQUENCE);
        if (!length && !last && left < LONGEST_SEQUENCE)
            return step_keep(0);
        if (length > 1)
            return (struct step){
                length, mode == TC_COLOURED && sequence_is_colour(at, length), {0}};
    }
    return step_swap(1, tc_str_make(pictures + 3 * (at[0] < ' ' ? at[0] : ' '), 3));
}

static struct step filter_step(struct filter *filter, tc_str rest, bool last) {
    const unsigned char *at = (const unsigned char *)rest.ptr;
    return at[0] < 0x80 ? step_control(filter->mode, at, rest.len, last)
                        : step_character(filter, at, rest.len, last);
}

/* The length of what stays as it is. If that is not all, `*next` says what to do after it. */
static size_t filter_span(struct filter *filter, tc_str bytes, bool last, struct step *next) {
    for (size_t at = 0;; at += next->length) {
        at += span_ascii(tc_str_skip(bytes, at), filter->mode == TC_RAW);
        *next = at < bytes.len ? filter_step(filter, tc_str_skip(bytes, at), last) : step_keep(0);
        if (!next->keep || !next->length)
            return at;
    }
}

size_t filter_run(struct filter *filter, tc_str bytes, bool last) {
    size_t used = 0;
    struct step next;
    do {
        tc_str rest = tc_str_skip(bytes, used);
        size_t span = filter_span(filter, rest, last, &next);
        if (span)
            filter->fn(filter->context, tc_str_head(rest, span));
        if (next.instead.len)
            filter->fn(filter->context, next.instead);
        used += span + next.length;
    } while (next.length);
    return used;
}

tc_str filter_string(tc_str bytes, tc_filter mode, tc_buf *room, bool *repaired) {
    struct filter filter = {mode, tc_buf_take_chunk, room, false};
    struct step next;
    if (filter_span(&filter, bytes, true, &next) == bytes.len)
        return bytes;
    room->len = 0;
    filter_run(&filter, bytes, true);
    *repaired |= filter.repaired;
    return tc_buf_str(room);
}

tc_str tc_str_filter(tc_str bytes, tc_filter filter, tc_buf *room) {
    bool repaired = false;
    return filter_string(bytes, filter, room, &repaired);
}

tc_str filter_line(tc_str bytes, tc_buf *room, bool *repaired) {
    if (span_ascii(bytes, false) == bytes.len)
        return bytes;
    struct filter filter = {TC_PLAIN, tc_buf_take_chunk, room, false};
    room->len = 0;
    filter_run(&filter, bytes, true);
    *repaired |= filter.repaired;

    size_t length = 0;
    bool gap = false;
    for (size_t at = 0; at < room->len; at++) {
        char c = room->ptr[at];
        if (c == '\n' || c == '\t') {
            while (length && room->ptr[length - 1] == ' ')
                length--;
            gap = true;
        } else if (c != ' ' || !gap) {
            if (gap && length)
                room->ptr[length++] = ' ';
            room->ptr[length++] = c;
            gap = false;
        }
    }
    room->len = length;
    return tc_buf_str(room);
}
