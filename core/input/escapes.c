/* Finds the terminal codes in a line. */
#include "input/escapes.h"

#include "base/filter.h"

#define RESET TC_STR("\033[0m")

static const struct {
    const char *start, *end;
    size_t longest;
} MARKS[] = {{"\033[8mha:", "\033[0m", 64 << 10},
             {"section_start:", "\r\033[0K", 256},
             {"section_end:", "\r\033[0K", 256}};

static size_t code_length(tc_str text) {
    return text.ptr[0] == '\033' ? filter_escape_length(text) : 0;
}

/* A mark's body never holds the first byte of its end. */
static size_t mark_length(tc_str text) {
    for (size_t i = 0; i < sizeof MARKS / sizeof *MARKS; i++) {
        tc_str mark = tc_str_head(text, MARKS[i].longest), rest = mark;
        const char *end = MARKS[i].end;
        if (text.ptr[0] == MARKS[i].start[0] && tc_str_eat(&rest, tc_str_from(MARKS[i].start)) &&
            tc_str_cut(rest, tc_str_make(end, 1), NULL, &rest) &&
            tc_str_eat(&rest, tc_str_from(end + 1)))
            return mark.len - rest.len;
    }
    return 0;
}

static inline tc_str remove_all(tc_str text, size_t (*length_at)(tc_str), tc_buf *room) {
    size_t copied = 0;
    room->len = 0;
    for (size_t at = 0; at < text.len;) {
        size_t length = length_at(tc_str_skip(text, at));
        if (length) {
            tc_buf_append(room, tc_str_skip(tc_str_head(text, at), copied));
            copied = at + length;
        }
        at += length ? length : 1;
    }
    if (!copied)
        return text;
    tc_buf_append(room, tc_str_skip(text, copied));
    return tc_buf_str(room);
}

tc_str escapes_remove(tc_str text, tc_buf *room) { return remove_all(text, code_length, room); }

tc_str escapes_remove_marks(tc_str text, tc_buf *room) {
    return remove_all(text, mark_length, room);
}

size_t escapes_span(tc_str text, size_t visible) {
    tc_str rest = text;
    bool coloured = false;
    while (visible && rest.len) {
        size_t length = code_length(rest);
        coloured = coloured || length;
        visible -= !length;
        rest = tc_str_skip(rest, length ? length : 1);
    }
    if (coloured)
        tc_str_eat(&rest, RESET);
    return text.len - rest.len;
}
