/* Takes one log to its readers: block readers bid on its head, and line readers in the router. */
#include "input/log.h"

#include <stdlib.h>

#include "convert/context.h"
#include "convert/conversion.h"
#include "convert/source.h"
#include "input/decode.h"
#include "input/joiner.h"
#include "input/router.h"

enum { STREAM_LIMIT = 2000 };

struct log {
    const tc_context *context;
    const char *name;
    bool optional;
    log_target_fn *target;
    void *target_data;

    bool asked; /* for the conversion */
    tc_conversion *conversion;
    struct origin *origin;

    enum { UNDECIDED, BY_LINES, BY_BLOCKS } reading;
    struct bidding block_bidding;
    tc_buf head;
    tc_sink *tail; /* what follows the head, kept while a block reader's bid stands */
    tc_source *block_source;

    struct decoder decoder;
    struct lines lines;
    struct joiner joiner;
    struct router router;
};

static struct origin *need_origin(struct log *log) {
    if (!log->asked) {
        log->asked = true;
        log->conversion = log->target(log->target_data);
        log->origin = log->conversion ? origin_open(log->conversion, log->name) : NULL;
        if (log->optional)
            origin_set_optional(log->origin);
    }
    return log->origin;
}

static void read_block(void *data, tc_str bytes) {
    struct log *log = data;
    if (log->block_source && bytes.len)
        source_read_block(log->block_source, bytes);
}

static void start_block_reader(struct log *log, const tc_reader *reader) {
    log->reading = BY_BLOCKS;
    log->router.stopped = true;
    log->block_source = need_origin(log) ? source_open(log->origin, reader, TC_STR("")) : NULL;
    read_block(log, tc_buf_str(&log->head));
    if (log->tail)
        tc_spool_read(log->tail, 0, tc_sink_size(log->tail), read_block, log);
}

static void offer_head(struct log *log) {
    if (log->reading != UNDECIDED || log->tail || !log->head.len)
        return;
    struct bid bid = bidding_offer(&log->block_bidding, tc_buf_str(&log->head));
    if (bid.score == TC_BID_SURE)
        start_block_reader(log, bid.reader);
}

/* A block reader that claims the bytes up to this line comes first: the line is then one that a
 * report quotes. */
static tc_source *start_line_reader(void *data, const tc_reader *reader, tc_str label) {
    struct log *log = data;
    offer_head(log);
    struct bid blocks = bidding_best(&log->block_bidding);
    if (log->reading == UNDECIDED && blocks.score == TC_BID_WITHIN)
        start_block_reader(log, blocks.reader);
    if (log->reading == BY_BLOCKS || !need_origin(log))
        return NULL;
    log->reading = BY_LINES;
    if (log->router.streams_won > STREAM_LIMIT) {
        origin_fail(log->origin, log->lines.count,
                    "more than %d labels have tests; take them off with --strip-prefix",
                    STREAM_LIMIT);
        return NULL;
    }
    return source_open(log->origin, reader, label);
}

static void start_unbidden(struct log *log, const tc_reader *reader) {
    if (reader->block)
        start_block_reader(log, reader);
    else
        router_assign(&log->router, reader);
}

struct log *log_open(const tc_context *context, const char *name, bool optional,
                     log_target_fn *target, void *data) {
    struct log *log = tc_alloc(1, sizeof *log);
    if (!log)
        return NULL;
    *log = (struct log){.context = context,
                        .name = name,
                        .optional = optional,
                        .target = target,
                        .target_data = data,
                        .decoder = {.encoding = context->encoding, .lines = &log->lines},
                        .lines = {.fn = joiner_take, .data = &log->joiner}};
    if (context->keep_prefix)
        log->lines = (struct lines){.fn = router_take, .data = &log->router};
    joiner_init(&log->joiner, router_take, &log->router);
    router_init(&log->router, context, start_line_reader, log);
    bidding_open(&log->block_bidding, context, context->from, true);
    return log;
}

/* Feeds the head a line at a time, so that what block readers have seen when a line reader is sure
 * does not depend on how the input was cut. Returns what is left. */
static tc_str feed_head(struct log *log, tc_str bytes) {
    if (!log->block_bidding.bidders.len || log->head.len == BIDDING_HEAD_LIMIT)
        return bytes;
    while (bytes.len && log->reading == UNDECIDED && log->head.len < BIDDING_HEAD_LIMIT) {
        tc_str line = tc_str_head(bytes, BIDDING_HEAD_LIMIT - log->head.len), after;
        tc_str_cut(line, TC_STR("\n"), NULL, &after);
        line.len -= after.len;
        if (!tc_buf_append(&log->head, line))
            break;
        decoder_feed(&log->decoder, line);
        bytes = tc_str_skip(bytes, line.len);
    }
    offer_head(log);
    return bytes;
}

static void keep_tail(struct log *log, tc_str bytes) {
    if (!bytes.len || !bidding_best(&log->block_bidding).reader)
        return;
    if (!log->tail)
        log->tail = tc_spool_new();
    tc_sink_write(log->tail, bytes);
}

/* A line reader that was named with -f still bids, since that is what finds the prefixes. So does
 * any reader among files that may be no logs. */
static bool needs_no_bid(const struct log *log, const tc_reader *reader) {
    return reader && (!reader->bid || (reader->block && !log->optional));
}

static void feed_lines(struct log *log, tc_str bytes) {
    /* Decoded text lies elsewhere than these bytes. */
    if (log->conversion && conversion_worker(log->conversion) && !log->decoder.unit)
        router_look_ahead(&log->router, conversion_worker(log->conversion), bytes);
    decoder_feed(&log->decoder, bytes);
    lookahead_end(log->router.ahead);
}

bool log_feed(struct log *log, tc_str bytes) {
    if (!log)
        return false;
    if (log->reading == UNDECIDED && bytes.len && needs_no_bid(log, log->context->from))
        start_unbidden(log, log->context->from);
    if (log->reading == UNDECIDED)
        bytes = feed_head(log, bytes);
    if (log->reading == UNDECIDED)
        keep_tail(log, bytes);
    if (log->reading == BY_BLOCKS)
        read_block(log, bytes);
    else
        feed_lines(log, bytes);
    return !log->asked || (log->origin && conversion_is_alive(log->conversion));
}

void log_feed_all(struct log *log, struct supply *contents) {
    for (tc_str block; (block = supply_next(contents)).len && log_feed(log, block);) {
    }
}

/* Nobody was sure, so the best bid wins. */
static void settle(struct log *log) {
    struct bid blocks = bidding_best(&log->block_bidding), lines = router_best_bid(&log->router);
    if (bid_beats(blocks, lines))
        start_block_reader(log, blocks.reader);
    else if (lines.reader)
        router_settle(&log->router);
    else if (log->context->from && !log->optional && log->router.first_number)
        start_unbidden(log, log->context->from);
}

static void fail_unrecognised(struct log *log) {
    if (!log->router.first_number) {
        origin_fail(log->origin, 0, "the input is empty");
        return;
    }
    tc_buf tried = {0};
    for (const tc_format *format = tc_context_formats(log->context); format; format = format->next)
        if (format->reader && format->reader->bid)
            tc_buf_printf(&tried, "%s%s", tried.len ? ", " : "", format->name);
    tc_buf room = {0};
    tc_str quote = tc_str_filter(tc_buf_str(&log->router.first_line), TC_PLAIN, &room);
    origin_fail(
        log->origin, log->router.first_number,
        "no test results recognised in the input that starts \"%.*s\" (tried: %s); "
        "name its format with -f or its encoding with --encoding, or load its plugin with --plugin",
        TC_ARG(quote), tc_buf_cstr(&tried));
    tc_buf_free(&room);
    tc_buf_free(&tried);
}

/* An empty file among logs may be all that a killed job left, or a stream that it did not use. */
static void pass_over_empty(struct log *log) {
    const tc_format *format = tc_context_format_for(log->context, log->name);
    if (!format || !format->reader)
        context_report(log->context, "%s: is empty, and is skipped", log->name);
    else if (need_origin(log))
        origin_fail(log->origin, 0, "the report is empty; if that is no fault, --exclude it");
}

/* Read as one line, such a log could pass by its first result. */
static bool has_only_returns(const struct log *log) {
    tc_str text = tc_str_trim(tc_buf_str(&log->lines.unfinished));
    return !log->lines.count && tc_str_cut(text, TC_STR("\r"), NULL, NULL);
}

static void read_to_end(struct log *log, const char *damage) {
    bool lacks_line_feeds = has_only_returns(log);
    if (log->reading != BY_BLOCKS)
        decoder_end(&log->decoder);
    joiner_flush(&log->joiner);
    if (log->reading == UNDECIDED)
        settle(log);
    else if (log->reading == BY_LINES)
        router_settle(&log->router);
    bool is_log = log->reading != UNDECIDED || !log->optional;
    if (!damage && lacks_line_feeds && is_log && log->reading != BY_BLOCKS)
        damage = "its lines end in CR alone; change that to LF, as `tr '\\r' '\\n'` does";
    if (damage && need_origin(log))
        origin_fail(log->origin, 0, "%s", damage);
    else if (log->reading == UNDECIDED && is_log && need_origin(log))
        fail_unrecognised(log);
    else if (!is_log && !log->router.first_number)
        pass_over_empty(log);
}

static enum log_result judge(const struct log *log) {
    if (log->asked && !log->origin)
        return LOG_UNREPORTED;
    if (origin_has_failed(log->origin))
        return LOG_DAMAGED;
    if (origin_has_suites(log->origin))
        return LOG_CONVERTED;
    return log->optional ? LOG_NOT_A_LOG : LOG_DAMAGED;
}

enum log_result log_close(struct log *log, const char *damage) {
    if (!log)
        return LOG_UNREPORTED;
    read_to_end(log, damage);
    router_free(&log->router);
    if (log->block_source)
        source_close(log->block_source);

    enum log_result result = judge(log);
    origin_close(log->origin);
    joiner_free(&log->joiner);
    lines_free(&log->lines);
    decoder_free(&log->decoder);
    bidding_free(&log->block_bidding);
    tc_spool_free(log->tail);
    tc_buf_free(&log->head);
    free(log);
    return result;
}
