/* Turns a log's bytes into UTF-8, going by its byte-order mark or else by --encoding. */
#ifndef CORE_INPUT_DECODE_H
#define CORE_INPUT_DECODE_H

#include <iconv.h>

#include "input/lines.h"

/* Set `encoding` and `lines`, and zero the rest. */
struct decoder {
    const char *encoding; /* NULL: UTF-8, which passes through untouched */
    struct lines *lines;
    bool started;
    iconv_t converter;
    size_t unit;    /* bytes in the encoding's smallest character; 0 without a converter */
    tc_buf waiting; /* the start of a mark or of a character */
};

void decoder_feed(struct decoder *decoder, tc_str bytes);
void decoder_end(struct decoder *decoder);
void decoder_free(struct decoder *decoder);

#endif
