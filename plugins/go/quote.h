/* A test may run other tests and let their output through, frames and all. In text, such lines
 * look like the end of a crashed package, or like parallel tests before Go 1.10. So they are held,
 * until the test shows whether it has outlived them. */
#ifndef GO_QUOTE_H
#define GO_QUOTE_H

#include "package.h"

/* Starts as all zeros. */
typedef struct go_quote {
    tc_buf held;
    tc_map inner; /* the tests that run within the held lines */
    tc_arena names;
    bool ended;   /* a run ends within them */
    bool crashed; /* the last of them is a failed package's summary, with no verdict before it */
} go_quote;

typedef enum go_doubt {
    GO_DOUBT_NONE,   /* read the line */
    GO_DOUBT_HELD,   /* it has been kept */
    GO_DOUBT_QUOTED, /* the held lines are output: replay them, then read this one */
    GO_DOUBT_REAL    /* they mean what they say: likewise */
} go_doubt;

go_doubt go_quote_offer(go_quote *quote, go_package *package, const tc_line *line,
                        const go_frame *frame);
/* Hands over the held lines, and forgets them. */
void go_quote_replay(go_quote *quote, void (*fn)(void *context, const tc_line *line),
                     void *context);
void go_quote_free(go_quote *quote);

#endif
