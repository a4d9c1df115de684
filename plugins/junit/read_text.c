/* Keeps spans of text in a spool, since one may be larger than memory. */
#include "read_text.h"

enum { WINDOW_SIZE = 64 << 10 };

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

static void append_chunk(void *window, tc_str chunk) { tc_buf_append(window, chunk); }

tc_str text_store_read(text_store *store, text_span *span) {
    /* One byte more shows whether the window ends inside a character. */
    uint64_t size = span->size > WINDOW_SIZE ? WINDOW_SIZE + 1 : span->size;
    store->window.len = 0;
    if (size)
        tc_spool_read(store->spool, span->offset, size, append_chunk, &store->window);
    tc_str text = tc_str_clip(tc_buf_str(&store->window), WINDOW_SIZE);
    span->offset += text.len;
    span->size = text.len ? span->size - text.len : 0;
    return text;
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
