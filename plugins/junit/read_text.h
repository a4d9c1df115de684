/* Holds the text of elements until the reader knows where it belongs. */
#ifndef JUNIT_READ_TEXT_H
#define JUNIT_READ_TEXT_H

#include "common/span.h"

/* All zeros at first. */
typedef struct text_store {
    tc_sink *spool;
    uint64_t taken; /* where the next span starts */
    bool has_ink;   /* that span is more than white space */
    tc_buf window;
} text_store;

void text_store_add(text_store *store, tc_str text);
/* What was added since the last call. White space alone is indentation, and gives size 0. */
text_span text_store_take(text_store *store);
/* Takes the first 64 KiB or so off `span`: whole characters, valid until the next call. */
tc_str text_store_read(text_store *store, text_span *span);
/* Forgets every span. */
void text_store_clear(text_store *store);
void text_store_free(text_store *store);

#endif
