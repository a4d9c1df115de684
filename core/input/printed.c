/* Finds where a report starts in a log, and feeds its reader. */
#include "input/printed.h"

#include "convert/source.h"

static void stop_bidding(struct printed *printed) {
    bidding_free(&printed->bidding);
    printed->head.len = 0;
}

static void stop_reading(struct printed *printed) {
    source_close(printed->source);
    printed->source = NULL;
}

static void feed(struct printed *printed, tc_line line) {
    line.prepared = TC_STR("");
    line.text = line.plain;
    if (!printed->reader->block) {
        source_read_line(printed->source, &line);
        return;
    }
    source_read_block(printed->source, line.plain);
    if (line.ended)
        source_read_block(printed->source, TC_STR("\n"));
}

/* The readers of logs accept text before their results, and would never stop. */
static bool reads_reports(const tc_context *context, const tc_reader *reader) {
    if (reader->block)
        return true;
    struct bidding bidding = {0};
    bidding_open(&bidding, context, reader, false);
    bidding_offer_other_text(&bidding);
    bool refused = !bidding.bidders.len;
    bidding_free(&bidding);
    return refused;
}

static void start_reading(struct printed *printed, const tc_source *log, const tc_reader *reader) {
    stop_reading(printed);
    printed->reader = reader;
    printed->source = source_open_printed(log, reader);
    tc_line line = {.time = TC_UNSET, .ended = true};
    for (tc_str rest = tc_buf_str(&printed->head);
         tc_str_cut(rest, TC_STR("\n"), &line.plain, &rest);)
        feed(printed, line);
}

/* Returns the reader that is sure, or NULL. */
static const tc_reader *offer(struct printed *printed, tc_str text) {
    struct bid bid = bidding_offer(&printed->bidding, tc_str_head(text, BIDDING_HEAD_LIMIT));
    if (bid.score == TC_BID_SURE)
        return bid.reader;
    if (printed->head.len + text.len > BIDDING_HEAD_LIMIT)
        stop_bidding(printed);
    else if (tc_buf_append(&printed->head, text))
        tc_buf_append(&printed->head, TC_STR("\n"));
    return NULL;
}

void printed_take(struct printed *printed, const tc_context *context, const tc_source *log,
                  const tc_reader *reader, const tc_line *line) {
    if (line->continued || source_owns_line(log)) {
        stop_bidding(printed);
    } else if (printed_may_start(line->plain)) {
        stop_bidding(printed);
        bidding_open_against(&printed->bidding, context, reader, true);
    }
    const tc_reader *sure = printed->bidding.opened ? offer(printed, line->plain) : NULL;
    if (sure && reads_reports(context, sure))
        start_reading(printed, log, sure);
    if (sure)
        stop_bidding(printed);
    if (printed->source)
        feed(printed, *line);
    if (printed->source && source_has_failed(printed->source))
        stop_reading(printed);
}

void printed_close(struct printed *printed) {
    stop_reading(printed);
    bidding_free(&printed->bidding);
    tc_buf_free(&printed->head);
}
