/* Collects the readers' bids. */
#include "input/bidding.h"

#include <stdlib.h>

#include "convert/context.h"

struct bidder {
    struct bid bid;
    void *state;
};

static struct bidder *bidders_of(const struct bidding *bidding, size_t *count) {
    *count = bidding->bidders.len / sizeof(struct bidder);
    return (struct bidder *)bidding->bidders.ptr;
}

static void dismiss(const struct bidder *bidder) {
    if (bidder->bid.reader->release)
        bidder->bid.reader->release(bidder->state);
    free(bidder->state);
}

static void invite(struct bidding *bidding, const tc_context *context, const tc_reader *reader) {
    void *state = context_new_state(context, reader->name, reader->options, reader->state_size);
    struct bidder *bidder = state ? tc_buf_extend(&bidding->bidders, sizeof *bidder) : NULL;
    if (bidder)
        *bidder = (struct bidder){{reader, TC_BID_MORE}, state};
    else
        free(state);
}

static bool can_bid(const tc_reader *reader, bool blocks) {
    return reader && reader->bid && blocks != !reader->block;
}

void bidding_open(struct bidding *bidding, const tc_context *context, const tc_reader *only,
                  bool blocks) {
    bidding->opened = true;
    for (const tc_format *format = tc_context_formats(context); format; format = format->next)
        if (can_bid(format->reader, blocks) && (!only || format->reader == only))
            invite(bidding, context, format->reader);
}

void bidding_open_against(struct bidding *bidding, const tc_context *context,
                          const tc_reader *reader, bool blocks_too) {
    const char *plugin = tc_context_find_format(context, tc_str_from(reader->name))->reader_path;
    bidding->opened = true;
    for (const tc_format *format = tc_context_formats(context); format; format = format->next)
        if ((can_bid(format->reader, false) || can_bid(format->reader, blocks_too)) &&
            strcmp(format->reader_path, plugin) != 0)
            invite(bidding, context, format->reader);
}

struct bid bidding_offer(struct bidding *bidding, tc_str text) {
    size_t count, kept = 0;
    struct bidder *bidders = bidders_of(bidding, &count);
    for (size_t i = 0; i < count; i++) {
        struct bid *bid = &bidders[i].bid;
        int score = bid->reader->bid(bidders[i].state, text);
        if (score < TC_BID_MORE) {
            dismiss(&bidders[i]);
            continue;
        }
        /* A block reader sees everything again each time, so its last word counts. */
        if (score > bid->score || bid->reader->block)
            bid->score = score < TC_BID_SURE ? score : TC_BID_SURE;
        bidders[kept++] = bidders[i];
    }
    bidding->bidders.len = kept * sizeof *bidders;
    return bidding_best(bidding);
}

void bidding_offer_other_text(struct bidding *bidding) { bidding_offer(bidding, TC_STR("...")); }

struct bid bidding_best(const struct bidding *bidding) {
    size_t count;
    const struct bidder *bidders = bidders_of(bidding, &count);
    struct bid best = {0};
    for (size_t i = 0; i < count; i++)
        if (bid_beats(bidders[i].bid, best))
            best = bidders[i].bid;
    return best;
}

bool bid_beats(struct bid bid, struct bid other) {
    if (bid.score != other.score)
        return bid.score > other.score;
    return bid.reader && other.reader && strcmp(bid.reader->name, other.reader->name) < 0;
}

void bidding_free(struct bidding *bidding) {
    size_t count;
    struct bidder *bidders = bidders_of(bidding, &count);
    for (size_t i = 0; i < count; i++)
        dismiss(&bidders[i]);
    tc_buf_free(&bidding->bidders);
    bidding->opened = false;
}
