/* Reads the reports that a job prints in its log, as with `cat report.xml`. Nothing says where one
 * ends, so its reader gets the lines as well as the log's own, until it fails on one. */
#ifndef CORE_INPUT_PRINTED_H
#define CORE_INPUT_PRINTED_H

#include "input/bidding.h"

/* Starts as all zeros. */
struct printed {
    struct bidding bidding; /* on the lines since the last that may start a report */
    tc_buf head;            /* those lines */
    const tc_reader *reader;
    tc_source *source;
};

static inline bool printed_may_start(tc_str text) {
    return text.len && (text.ptr[0] == '<' || text.ptr[0] == '{');
}

static inline bool printed_is_open(const struct printed *printed) {
    return printed->source || printed->bidding.opened;
}

/* Takes a line that `log`, a source of `reader`, has had. It needs only those that may start a
 * report, unless it is open. */
void printed_take(struct printed *printed, const tc_context *context, const tc_source *log,
                  const tc_reader *reader, const tc_line *line);
void printed_close(struct printed *printed);

#endif
