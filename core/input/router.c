/* Routes lines to readers. Text that looks like a prefix is taken off only once a reader is sure of
 * what lies behind it. Until then the line belongs, whole, to the stream around it. */
#include "input/router.h"

#include "convert/context.h"
#include "convert/source.h"

enum { QUOTE_LIMIT = 100 };

struct replay {
    struct router *router;
    struct stream *stream;
    struct route route;
    bool is_fresh; /* no reader has had these lines */
};

void router_init(struct router *router, const tc_context *context, router_start_fn *start,
                 void *data) {
    *router = (struct router){
        .context = context, .start = start, .data = data, .layers.context = context};
}

/* Goes one layer deeper: `router->label` is then that layer's stream. Returns how many stamps have
 * followed the last label. */
static size_t descend(struct router *router, size_t depth, size_t stamps) {
    tc_str label = router->layers.at[depth].prefix.label;
    if (depth == 0) {
        router->label.len = 0;
        return 0;
    }
    if (!label.len)
        return stamps + 1;
    if (router->label.len)
        tc_buf_append(&router->label, TC_STR(" / "));
    tc_buf_append(&router->label, label);
    return 0;
}

/* The deepest layer of the current line that has a reader. */
static struct route find_route(struct router *router) {
    struct route route = {0};
    for (size_t depth = 0, stamps = 0; depth < router->layers.count; depth++) {
        stamps = descend(router, depth, stamps);
        struct stream *stream = stream_find(&router->streams, tc_buf_str(&router->label));
        if (stream && stream->source && stamps <= stream->stamps)
            route = (struct route){stream, depth};
    }
    return route;
}

static inline void deliver(struct router *router, struct route route, bool is_fresh) {
    struct stream *stream = route.stream;
    tc_line line = layers_line(&router->layers, route.depth);
    if (router->ahead && stream == &router->streams.root)
        line.prepared = lookahead_take(router->ahead, line.plain);
    source_read_line(stream->source, &line);
    bool may_be_printed = printed_is_open(&stream->printed) ||
                          (printed_may_start(line.plain) && !source_owns_line(stream->source));
    if (may_be_printed && is_fresh && !router->context->from)
        printed_take(&stream->printed, router->context, stream->source, stream->reader, &line);
}

/* Takes a line in, and sets `*route`. A later piece of a line goes where the first went. */
static void route_line(struct router *router, const struct raw_line *line, struct route *route) {
    layers_take(&router->layers, line);
    if (line->continued) {
        route->depth = 0;
        return;
    }
    layers_peel(&router->layers);
    struct stream *root = &router->streams.root;
    *route = router->layers.count > 1 ? find_route(router)
                                      : (struct route){root->source ? root : NULL, 0};
}

static void replay_line(void *data, const struct raw_line *line) {
    struct replay *replay = data;
    route_line(replay->router, line, &replay->route);
    if (replay->route.stream && replay->route.stream == replay->stream)
        deliver(replay->router, replay->route, replay->is_fresh);
}

static void start_reader(struct router *router, struct stream *stream, const tc_reader *reader,
                         size_t stamps) {
    struct replay replay = {.router = router, .stream = stream, .is_fresh = !stream->reader};
    router->streams_won += !stream->reader;
    router->last_winner = stream->reader = reader;
    stream->stamps = stamps;
    stream->source = router->stopped ? NULL : router->start(router->data, reader, stream->label);
    if (!stream->source) {
        router->stopped = true;
        return;
    }
    backlog_replay(&router->backlog, stream->held_from, replay_line, &replay);
}

/* Offers the current line from the layer that is read now. Returns whether a reader was sure. */
static bool offer(struct router *router) {
    for (size_t depth = 0, stamps = 0; depth < router->layers.count; depth++) {
        stamps = descend(router, depth, stamps);
        if (router->route.stream && depth < router->route.depth)
            continue;
        struct stream *stream = stream_need(&router->streams, tc_buf_str(&router->label),
                                            backlog_position(&router->backlog));
        if (!stream)
            return false;
        struct bidding *bidding = &stream->biddings[stamps];
        if (!bidding->opened)
            bidding_open(bidding, router->context, router->context->from, false);
        struct bid bid = bidding_offer(bidding, router->layers.at[depth].plain);
        if (bid.score < TC_BID_SURE || (stream->source && bid.reader != stream->reader))
            continue;
        router->reads_build_step |= router->layers.at[depth].prefix.is_build_step;
        bidding_free(bidding);
        stream->keeps_prefixes = depth + 1 < router->layers.count;
        if (!stream->source)
            start_reader(router, stream, bid.reader, stamps);
        else if (stamps > stream->stamps)
            stream->stamps = stamps;
        return true;
    }
    return false;
}

/* While a reader is in the middle of a suite, whatever looks like a prefix is a test's output. */
static bool is_settled(const struct router *router) {
    struct route route = router->route;
    return route.stream && (route.depth + 1 == router->layers.count ||
                            route.stream->keeps_prefixes || source_is_busy(route.stream->source));
}

/* Whether BuildKit is repeating a line that a reader has had. A rule that a test prints stands
 * behind its step's prefix, so it is not taken for one of BuildKit's own. */
static bool is_repeat(struct router *router) {
    const struct layers *layers = &router->layers;
    if (!router->reads_build_step)
        return false;
    for (size_t depth = 0; depth < layers->count; depth++)
        if (layers->at[depth].prefix.is_build_step)
            return router->recap == RECAP_INSIDE;
    prefix_follow_recap(&router->recap, layers->at[layers->count - 1].plain);
    return false;
}

static void note_first_line(struct router *router) {
    tc_str text = tc_str_trim(router->layers.at[0].plain);
    if (!text.len)
        return;
    router->first_number = router->layers.line.number;
    tc_buf_append(&router->first_line, tc_str_clip(text, QUOTE_LIMIT));
    if (text.len > QUOTE_LIMIT)
        tc_buf_append(&router->first_line, TC_STR("..."));
}

/* Decides what becomes of a line, whose first piece this is. */
static void place_line(struct router *router, const struct raw_line *line) {
    router->held = false;
    if (is_repeat(router)) {
        router->route.stream = NULL;
        return;
    }
    if (is_settled(router))
        return;
    if (!router->first_number)
        note_first_line(router);
    stream_set_prune(&router->streams);
    router->held = !offer(router);
    /* The winner's replay has used the layers, and the route has changed. */
    if (!router->held)
        route_line(router, line, &router->route);
}

static void replace_reader(struct router *router, struct stream *stream, const tc_reader *reader) {
    if (stream == &router->streams.root) {
        lookahead_end(router->ahead);
        lookahead_free(router->ahead);
        router->ahead = NULL;
    }
    rivals_succeed(&stream->rivals, stream->source);
    source_close(stream->source);
    start_reader(router, stream, reader, stream->stamps);
}

/* Returns whether a rival became sure. It then has read from the first line that it was offered,
 * since the reader before it found no result in them. */
static bool offer_to_rivals(struct router *router, const struct raw_line *line) {
    struct stream *stream = router->route.stream;
    if (!stream->rivals.bidding.opened) {
        if (!router->streams.root.next && !router->streams.forgot_some)
            backlog_clear(&router->backlog);
        stream->held_from = backlog_position(&router->backlog);
    }
    backlog_add(&router->backlog, line);
    router->held = true;
    const tc_reader *rival = rivals_offer(&stream->rivals, router->context, stream->reader,
                                          router->layers.at[router->route.depth].plain);
    if (rival)
        replace_reader(router, stream, rival);
    return rival;
}

/* Gives the line to its stream's reader, and returns whether the rivals were offered it too. */
static bool read_line(struct router *router, const struct raw_line *line) {
    struct stream *stream = router->route.stream;
    bool offered = rivals_go_first(&stream->rivals) && !line->continued;
    if (offered && offer_to_rivals(router, line))
        return true;
    deliver(router, router->route, true);
    if (!rivals_want_line(&stream->rivals, stream->source) || offered || line->continued ||
        router->context->from)
        return offered;
    offer_to_rivals(router, line);
    return true;
}

void router_look_ahead(struct router *router, struct worker *worker, tc_str bytes) {
    const struct stream *root = &router->streams.root;
    if (bytes.len < LOOKAHEAD_LEAST || !root->source || !root->reader->prepare || root->stamps)
        return;
    if (!router->ahead)
        router->ahead = lookahead_new(router->context, worker, root->reader);
    lookahead_begin(router->ahead, bytes);
}

void router_take(void *data, const struct raw_line *line) {
    struct router *router = data;
    if (router->stopped)
        return;
    route_line(router, line, &router->route);
    if (!line->continued)
        place_line(router, line);
    bool offered = router->route.stream && !router->stopped && read_line(router, line);
    if (router->held && !offered)
        backlog_add(&router->backlog, line);
}

struct bid router_best_bid(const struct router *router) {
    struct bid best = {0};
    for (const struct stream *stream = &router->streams.root; stream; stream = stream->next) {
        size_t stamps;
        struct bid bid = stream_best_bid(stream, &stamps);
        if (bid_beats(bid, best))
            best = bid;
    }
    return best;
}

void router_settle(struct router *router) {
    /* Beside a sure stream, a faint sign or one of another format is more likely chatter. */
    struct bid least = router->last_winner ? (struct bid){router->last_winner, TC_BID_MAYBE}
                                           : router_best_bid(router);
    for (struct stream *stream = &router->streams.root; stream; stream = stream->next) {
        size_t stamps = 0;
        struct bid bid = stream_best_bid(stream, &stamps);
        if (!stream->source && bid.reader && bid.reader == least.reader && bid.score >= least.score)
            start_reader(router, stream, bid.reader, stamps);
    }
}

void router_assign(struct router *router, const tc_reader *reader) {
    start_reader(router, &router->streams.root, reader, 0);
}

void router_free(struct router *router) {
    lookahead_free(router->ahead);
    stream_set_free(&router->streams);
    backlog_free(&router->backlog);
    layers_free(&router->layers);
    tc_buf_free(&router->label);
    tc_buf_free(&router->first_line);
}
