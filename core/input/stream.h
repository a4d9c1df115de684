/* The streams of one log: its unlabelled lines, and the lines under each chain of labels. */
#ifndef CORE_INPUT_STREAM_H
#define CORE_INPUT_STREAM_H

#include "input/layers.h"
#include "input/printed.h"
#include "input/rivals.h"

struct stream {
    struct stream *next; /* in order of appearance */
    tc_str label;        /* outer labels first, joined by " / " */
    uint64_t held_from;  /* where the lines for its next reader start in the backlog */

    /* By the number of stamps taken off after the last label. */
    struct bidding biddings[LAYER_LIMIT];

    /* Once a reader has won. */
    const tc_reader *reader;
    tc_source *source;
    size_t stamps;       /* that belong to the CI system; any more were printed by a test */
    bool keeps_prefixes; /* the reader was sure of a line with one, so they are its format's own */
    struct rivals rivals;
    struct printed printed;
};

/* Starts as all zeros. */
struct stream_set {
    struct stream root;
    struct stream *last;
    tc_map labelled;
    size_t added;     /* since idle streams were last forgotten */
    bool forgot_some; /* so a stream that seems new may have earlier lines */
};

/* NULL if there is none. */
struct stream *stream_find(struct stream_set *set, tc_str label);
/* The stream with that label, added if need be; NULL if memory is short. */
struct stream *stream_need(struct stream_set *set, tc_str label, uint64_t backlog_position);
/* The best bid that stands, and the number of stamps that it wants taken off. */
struct bid stream_best_bid(const struct stream *stream, size_t *stamps);
/* Frees the streams that have at most a faint bid, once they are many: `[1234] ` may be a counter.
 */
void stream_set_prune(struct stream_set *set);
/* Closes each stream's source, too. */
void stream_set_free(struct stream_set *set);

#endif
