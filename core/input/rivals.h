/* Watches a stream that has a reader for the start of another kind of log, as in `make test`. */
#ifndef CORE_INPUT_RIVALS_H
#define CORE_INPUT_RIVALS_H

#include "input/bidding.h"

/* Starts as all zeros. */
struct rivals {
    struct bidding bidding; /* on the lines since the reader last found a result */
    uint64_t suites;        /* that the reader has closed */
    bool was_busy;
    /* The reader before this one had tests that print before they are named. So what this one reads
     * may be their output, which can stop anywhere. */
    bool may_interrupt;
};

/* Whether the reader found nothing in the last line, so that the rivals see the next one first. */
static inline bool rivals_go_first(const struct rivals *rivals) {
    return rivals->bidding.opened && !rivals->was_busy;
}
/* Call it after `source` has read a line. Says whether that line may be in another format. */
bool rivals_want_line(struct rivals *rivals, const tc_source *source);
/* Returns a reader of another plugin than `reader`'s once one is sure, or NULL. */
const tc_reader *rivals_offer(struct rivals *rivals, const tc_context *context,
                              const tc_reader *reader, tc_str text);
/* Starts afresh, for the reader that follows `source`. */
void rivals_succeed(struct rivals *rivals, const tc_source *source);

#endif
