/* Decides, line by line, which prefixes a log really has, and which reader gets each line. */
#ifndef CORE_INPUT_ROUTER_H
#define CORE_INPUT_ROUTER_H

#include "input/backlog.h"
#include "input/lookahead.h"
#include "input/stream.h"

/* Starts a line reader that has won a stream. After NULL the router takes no more lines. */
typedef tc_source *router_start_fn(void *data, const tc_reader *reader, tc_str label);

/* A stream, and the layer of the line at which it starts. */
struct route {
    struct stream *stream; /* NULL: nobody reads this line yet */
    size_t depth;
};

struct router {
    const tc_context *context;
    router_start_fn *start;
    void *data;

    struct stream_set streams;
    struct backlog backlog;
    struct layers layers;
    struct lookahead *ahead; /* for the unlabelled stream */
    tc_buf label;
    const tc_reader *last_winner;
    unsigned streams_won;
    bool stopped;
    bool reads_build_step;
    enum recap recap;

    /* What became of the current line, for its later pieces. */
    struct route route;
    bool held;

    tc_buf first_line; /* the start of the first that is not blank */
    uint64_t first_number;
};

void router_init(struct router *router, const tc_context *context, router_start_fn *start,
                 void *data);
/* Offers the next bytes of the log to be prepared on another thread, until lookahead_end. */
void router_look_ahead(struct router *router, struct worker *worker, tc_str bytes);
/* A raw_line_fn. */
void router_take(void *router, const struct raw_line *line);
/* The best bid of a reader that was never sure. */
struct bid router_best_bid(const struct router *router);
/* The input is over: gives streams that nobody was sure of to the reader that has won the log. */
void router_settle(struct router *router);
/* Gives the unlabelled stream to a reader that has not bid for it. */
void router_assign(struct router *router, const tc_reader *reader);
/* Closes the sources. */
void router_free(struct router *router);

#endif
