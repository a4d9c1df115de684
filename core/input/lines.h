/* Cuts text that arrives in pieces of any size into lines. */
#ifndef CORE_INPUT_LINES_H
#define CORE_INPUT_LINES_H

#include <testconv/containers.h>

/* A line, or one piece of a long one, as it stands in the log. The fields are those of tc_line. */
struct raw_line {
    tc_str text;
    uint64_t number;
    bool ended, continued;
    bool has_escape; /* false only if it holds no ESC */
};

typedef void raw_line_fn(void *data, const struct raw_line *line);

/* Set `fn` and `data`, and zero the rest. */
struct lines {
    raw_line_fn *fn;
    void *data;
    tc_buf unfinished;
    uint64_t count;
    bool mid_line; /* a piece of the current line has been handed over */
};

void lines_feed(struct lines *lines, tc_str text);
/* Hands over a last line that has no line end. */
void lines_end(struct lines *lines);
void lines_free(struct lines *lines);

#endif
