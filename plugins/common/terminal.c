/* Writing users' text to a terminal or a CI log, where it must not become a command. */
#include "terminal.h"

#include <stdlib.h>

/* How much of a command the line has spelt so far. */
enum spelt { LINE_START, LEADING_COLON, NOTHING, ONE_HASH, HASHES, HASHES_AND_WORD };

struct guard {
    tc_sink *sink;
    const char *indent;
    enum spelt spelt;
    bool mid_line, coloured;
};

static enum spelt spelt_after(enum spelt spelt, unsigned char byte) {
    if (byte == '#')
        return spelt == ONE_HASH || spelt == HASHES ? HASHES : ONE_HASH;
    if (spelt == LINE_START && byte == ':')
        return LEADING_COLON;
    /* GitHub trims Unicode's white space too, so anything beyond ASCII may be blank. */
    if (spelt == LINE_START && (byte <= ' ' || byte >= 0x80))
        return LINE_START;
    bool letter = (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
    return spelt >= HASHES && letter ? HASHES_AND_WORD : NOTHING;
}

/* Writes a piece of one line. */
static void guard_write(struct guard *guard, tc_str text) {
    size_t written = 0;
    for (size_t at = 0; at < text.len; at++) {
        char byte = text.ptr[at];
        if (byte == '\033') {
            /* A log may be shown again without its colours, so they separate nothing. */
            guard->coloured = true;
            while (at < text.len && text.ptr[at] != 'm')
                at++;
            continue;
        }
        if (byte == ':' ? guard->spelt == LEADING_COLON : byte == '[' && guard->spelt >= HASHES) {
            tc_sink_write(guard->sink, tc_str_make(text.ptr + written, at - written));
            tc_sink_puts(guard->sink, "\\");
            written = at;
        }
        guard->spelt = spelt_after(guard->spelt, (unsigned char)byte);
    }
    tc_sink_write(guard->sink, tc_str_skip(text, written));
}

static void guard_end_line(struct guard *guard) {
    tc_sink_puts(guard->sink, "\n");
    guard->spelt = LINE_START;
    guard->mid_line = false;
}

static void guard_write_chunk(void *context, tc_str chunk) {
    struct guard *guard = context;
    while (chunk.len) {
        tc_str line;
        bool ended = tc_str_cut(chunk, TC_STR("\n"), &line, &chunk);
        if (line.len && !guard->mid_line)
            tc_sink_puts(guard->sink, guard->indent);
        guard->mid_line = true;
        guard_write(guard, line);
        if (ended)
            guard_end_line(guard);
    }
}

bool terminal_wants_colour(const tc_sink *sink) {
    return tc_sink_is_terminal(sink) && !tc_str_from(getenv("NO_COLOR")).len &&
           !tc_str_equal(tc_str_from(getenv("TERM")), TC_STR("dumb"));
}

void terminal_write(tc_sink *sink, tc_str text) {
    struct guard guard = {.sink = sink, .indent = ""};
    guard_write_chunk(&guard, text);
}

void terminal_write_text(tc_sink *sink, tc_text text, bool colour, const char *indent) {
    struct guard guard = {.sink = sink, .indent = indent};
    tc_text_read(text, colour ? TC_COLOURED : TC_PLAIN, guard_write_chunk, &guard);
    if (guard.mid_line)
        guard_end_line(&guard);
    if (guard.coloured)
        tc_sink_puts(sink, TERMINAL_RESET);
}
