/* Lines that are held back until it is known which reader wants them. */
#ifndef CORE_INPUT_BACKLOG_H
#define CORE_INPUT_BACKLOG_H

#include <testconv/sink.h>

#include "input/lines.h"

/* Starts as all zeros. */
struct backlog {
    tc_sink *spool;
};

/* Where the next line will go. */
uint64_t backlog_position(const struct backlog *backlog);
void backlog_add(struct backlog *backlog, const struct raw_line *line);
/* Hands over the lines from that position on, and keeps them. */
void backlog_replay(struct backlog *backlog, uint64_t position, raw_line_fn *fn, void *data);
void backlog_clear(struct backlog *backlog);
void backlog_free(struct backlog *backlog);

#endif
