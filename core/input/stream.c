/* Keeps the streams of one log. */
#include "input/stream.h"

#include <stdlib.h>

#include "convert/source.h"

enum { IDLE_LIMIT = 64 };

struct stream *stream_find(struct stream_set *set, tc_str label) {
    return label.len ? tc_map_get(&set->labelled, label) : &set->root;
}

struct stream *stream_need(struct stream_set *set, tc_str label, uint64_t backlog_position) {
    if (!label.len)
        return &set->root;
    struct stream *stream = stream_find(set, label);
    if (stream || !(stream = tc_alloc(1, sizeof *stream + label.len)))
        return stream;
    stream->label = tc_str_make(memcpy(stream + 1, label.ptr, label.len), label.len);
    stream->held_from = set->forgot_some ? 0 : backlog_position;
    if (!tc_map_put(&set->labelled, stream->label, stream)) {
        free(stream);
        return NULL;
    }
    (set->last ? set->last : &set->root)->next = stream;
    set->last = stream;
    set->added++;
    return stream;
}

struct bid stream_best_bid(const struct stream *stream, size_t *stamps) {
    struct bid best = {0};
    for (size_t i = 0; i < LAYER_LIMIT; i++) {
        struct bid bid = bidding_best(&stream->biddings[i]);
        if (bid.score > best.score) {
            best = bid;
            *stamps = i;
        }
    }
    return best;
}

static void release(struct stream *stream) {
    if (stream->source)
        source_close(stream->source);
    printed_close(&stream->printed);
    for (size_t i = 0; i < LAYER_LIMIT; i++)
        bidding_free(&stream->biddings[i]);
    bidding_free(&stream->rivals.bidding);
}

void stream_set_prune(struct stream_set *set) {
    if (set->added < IDLE_LIMIT + set->labelled.count / 2)
        return;
    set->added = 0;
    set->last = &set->root;
    for (struct stream *stream; (stream = set->last->next);) {
        size_t stamps;
        if (stream->source || stream_best_bid(stream, &stamps).score >= TC_BID_MAYBE) {
            set->last = stream;
            continue;
        }
        set->last->next = stream->next;
        set->forgot_some = true;
        tc_map_put(&set->labelled, stream->label, NULL);
        release(stream);
        free(stream);
    }
}

void stream_set_free(struct stream_set *set) {
    release(&set->root);
    for (struct stream *stream = set->root.next, *next; stream; stream = next) {
        next = stream->next;
        release(stream);
        free(stream);
    }
    tc_map_free(&set->labelled);
}
