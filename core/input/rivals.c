/* Lets other readers bid on the lines in which a stream's reader finds no results. */
#include "input/rivals.h"

#include "convert/source.h"

bool rivals_want_line(struct rivals *rivals, const tc_source *source) {
    bool was_busy = rivals->was_busy, busy = source_owns_line(source);
    rivals->was_busy = busy;
    if (busy && !rivals->bidding.opened)
        return rivals->may_interrupt;
    bool closed = source_count_suites(source) != rivals->suites;
    rivals->suites = source_count_suites(source);
    if (busy || closed)
        bidding_free(&rivals->bidding);
    /* A suite may well be closed by the first line that is no part of it. */
    return busy ? rivals->may_interrupt : was_busy || !closed;
}

const tc_reader *rivals_offer(struct rivals *rivals, const tc_context *context,
                              const tc_reader *reader, tc_str text) {
    if (!rivals->bidding.opened) {
        bidding_open_against(&rivals->bidding, context, reader, false);
        bidding_offer_other_text(&rivals->bidding);
    }
    struct bid bid = bidding_offer(&rivals->bidding, text);
    return bid.score == TC_BID_SURE ? bid.reader : NULL;
}

void rivals_succeed(struct rivals *rivals, const tc_source *source) {
    bidding_free(&rivals->bidding);
    *rivals = (struct rivals){.may_interrupt = source_names_failures_only(source)};
}
