/* The readers' bids for one stream of input. */
#ifndef CORE_INPUT_BIDDING_H
#define CORE_INPUT_BIDDING_H

#include <testconv/convert.h>

/* The most that a block reader is offered. */
enum { BIDDING_HEAD_LIMIT = 64 << 10 };

/* All zeros has no bidders. */
struct bidding {
    bool opened;
    tc_buf bidders; /* those that have not said no, in order of name */
};

struct bid {
    const tc_reader *reader; /* NULL if nobody bids */
    int score;
};

/* Invites the block readers or the line readers: all of them, or `only` that one. */
void bidding_open(struct bidding *bidding, const tc_context *context, const tc_reader *only,
                  bool blocks);
/* Invites the readers of the other plugins. Those of one plugin read each other's forms. */
void bidding_open_against(struct bidding *bidding, const tc_context *context,
                          const tc_reader *reader, bool blocks_too);
/* Returns the best bid that stands afterwards. */
struct bid bidding_offer(struct bidding *bidding, tc_str text);
/* Offers a line that is in no format. A report has to start its input, so its reader says no. */
void bidding_offer_other_text(struct bidding *bidding);
struct bid bidding_best(const struct bidding *bidding);
/* The higher score wins, and then the earlier name. */
bool bid_beats(struct bid bid, struct bid other);
void bidding_free(struct bidding *bidding);

#endif
