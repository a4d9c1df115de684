/* Making bytes safe: UTF-8 repair, escape sequences, line ends and control characters. */
#ifndef CORE_BASE_FILTER_H
#define CORE_BASE_FILTER_H

#include <testconv/text.h>

struct filter {
    tc_filter mode;
    tc_chunk_fn *fn;
    void *context;
    bool repaired; /* set when a byte that is not UTF-8 is met */
};

/* Filters `bytes` into the callback, and returns how many it used. Unless `last`, it leaves an
 * unfinished character, sequence or line end, of a few KiB at most, for the next call. */
size_t filter_run(struct filter *filter, tc_str bytes, bool last);
/* tc_str_filter, which also sets `*repaired` if it met bytes that are not UTF-8. */
tc_str filter_string(tc_str bytes, tc_filter mode, tc_buf *room, bool *repaired);
/* The same for TC_PLAIN, with each run of white space that holds a tab or LF made one space. */
tc_str filter_line(tc_str bytes, tc_buf *room, bool *repaired);
/* The length of the escape sequence at the start of `text`, whose first byte is ESC; or 0. */
size_t filter_escape_length(tc_str text);

#endif
