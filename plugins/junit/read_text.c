/* Keeps spans of text in a spool, since one may be larger than memory. */
#include "read_text.h"

void text_store_add(text_store *store, tc_str text) {
    if (!store->spool)
        store->spool = tc_spool_new();
    tc_sink_write(store->spool, text);
    store->has_ink = store->has_ink || tc_str_trim(text).len;
}

text_span text_store_take(text_store *store) {
    uint64_t end = store->spool ? tc_sink_size(store->spool) : 0;
    text_span span = {store->taken, store->has_ink ? end - store->taken : 0};
    store->taken = end;
    store->has_ink = false;
    return span;
}

tc_str text_store_read(text_store *store, text_span *span) {
    return text_span_read(span, store->spool, &store->window);
}

void text_store_clear(text_store *store) {
    if (store->taken)
        tc_spool_clear(store->spool);
    store->taken = 0;
}

void text_store_free(text_store *store) {
    tc_spool_free(store->spool);
    tc_buf_free(&store->window);
}
