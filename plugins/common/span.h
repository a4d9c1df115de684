/* Text that a reader has put aside in a spool, since it may be larger than memory. */
#ifndef COMMON_SPAN_H
#define COMMON_SPAN_H

#include <testconv/sink.h>

typedef struct text_span {
    uint64_t offset, size;
} text_span;

/* Takes the first 64 KiB or so off `span`, as whole characters. They overwrite `room`. */
tc_str text_span_read(text_span *span, tc_sink *spool, tc_buf *room);

#endif
