/* Joins the lines that GitLab has stored in parts. */
#ifndef CORE_INPUT_JOINER_H
#define CORE_INPUT_JOINER_H

#include "input/lines.h"

struct joiner {
    struct lines joined;
    char channel[3]; /* of the line that is held, such as "01O" */
    bool holds, ended;
};

/* `fn` gets each line: one of GitLab's when the next has come, and any other at once. */
void joiner_init(struct joiner *joiner, raw_line_fn *fn, void *data);
/* A raw_line_fn. */
void joiner_take(void *joiner, const struct raw_line *line);
/* Hands over the line that is held. */
void joiner_flush(struct joiner *joiner);
void joiner_free(struct joiner *joiner);

#endif
