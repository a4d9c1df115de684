/* Reads a spool in whole characters. */
#include "span.h"

enum { WINDOW_SIZE = 64 << 10 };

tc_str text_span_read(text_span *span, tc_sink *spool, tc_buf *room) {
    /* One byte more shows whether the window ends inside a character. */
    uint64_t size = span->size > WINDOW_SIZE ? WINDOW_SIZE + 1 : span->size;
    room->len = 0;
    if (size)
        tc_spool_read(spool, span->offset, size, tc_buf_take_chunk, room);
    tc_str text = tc_str_clip(tc_buf_str(room), WINDOW_SIZE);
    span->offset += text.len;
    span->size = text.len ? span->size - text.len : 0;
    return text;
}
