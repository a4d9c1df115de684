/* Cuts text into lines, copying only those that straddle two pieces of input. */
#include "input/lines.h"

enum { LINE_LIMIT = 4 << 20 };

static inline void hand_over(struct lines *lines, tc_str text, bool ended, bool has_escape) {
    lines->count += !lines->mid_line;
    struct raw_line line = {text, lines->count, ended, lines->mid_line, has_escape};
    lines->mid_line = !ended;
    lines->fn(lines->data, &line);
}

static inline tc_str without_returns(tc_str text) {
    while (text.len && text.ptr[text.len - 1] == '\r')
        text.len--;
    return text;
}

/* Where a long line is cut depends on the line alone, not on how it arrived. */
static void gather(struct lines *lines, tc_str text) {
    tc_buf *line = &lines->unfinished;
    while (text.len) {
        tc_str part = tc_str_head(text, LINE_LIMIT + 1 - line->len);
        if (!tc_buf_append(line, part))
            return;
        text = tc_str_skip(text, part.len);
        if (line->len > LINE_LIMIT) {
            tc_str piece = tc_str_clip(tc_buf_str(line), LINE_LIMIT);
            hand_over(lines, piece, false, true);
            line->len -= piece.len;
            memmove(line->ptr, line->ptr + piece.len, line->len);
        }
    }
}

static void hand_over_gathered(struct lines *lines, bool ended) {
    hand_over(lines, without_returns(tc_buf_str(&lines->unfinished)), ended, true);
    lines->unfinished.len = 0;
}

static const char *find(const char *from, const char *end, char wanted) {
    const char *found = memchr(from, wanted, (size_t)(end - from));
    return found ? found : end;
}

void lines_feed(struct lines *lines, tc_str text) {
    if (!text.len)
        return;
    const char *at = text.ptr, *end = at + text.len;
    const char *escape = find(at, end, '\033');
    for (const char *stop; (stop = find(at, end, '\n')) < end; at = stop + 1) {
        tc_str line = tc_str_make(at, (size_t)(stop - at));
        if (lines->unfinished.len || line.len > LINE_LIMIT) {
            gather(lines, line);
            hand_over_gathered(lines, true);
        } else {
            hand_over(lines, without_returns(line), true, escape < stop);
        }
        if (escape < stop)
            escape = find(stop, end, '\033');
    }
    gather(lines, tc_str_make(at, (size_t)(end - at)));
}

void lines_end(struct lines *lines) {
    if (lines->unfinished.len)
        hand_over_gathered(lines, false);
}

void lines_free(struct lines *lines) { tc_buf_free(&lines->unfinished); }
