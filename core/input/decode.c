/* Turns a log's bytes into UTF-8 with iconv. */
#include "input/decode.h"

#include <errno.h>

#include "base/fault.h"

enum { LONGEST_MARK = 3, STEP = 16 << 10 };

/* Stands in for what cannot be decoded. It is no UTF-8, so the model replaces it and warns. */
#define BAD_BYTE TC_STR("\xff")

static const struct {
    const char *mark, *encoding;
} MARKS[] = {{"\xef\xbb\xbf", NULL}, {"\xff\xfe", "UTF-16LE"}, {"\xfe\xff", "UTF-16BE"}};

/* How many zero bytes make one NUL: the distance to the next character after a bad one. */
static size_t measure_unit(iconv_t converter) {
    char zeros[4] = {0}, nul, *in = zeros, *out = &nul;
    size_t left = sizeof zeros, room = 1;
    iconv(converter, &in, &left, &out, &room);
    iconv(converter, NULL, NULL, NULL, NULL);
    return left < sizeof zeros ? sizeof zeros - left : 1;
}

static void convert(struct decoder *decoder, tc_str bytes) {
    tc_buf *waiting = &decoder->waiting;
    if (!tc_buf_append(waiting, bytes))
        return;
    char *in = waiting->ptr;
    for (int error = 0; waiting->len >= decoder->unit && error != EINVAL;) {
        char text[STEP], *out = text;
        size_t room = sizeof text;
        error = iconv(decoder->converter, &in, &waiting->len, &out, &room) == SIZE_MAX ? errno : 0;
        lines_feed(decoder->lines, tc_str_make(text, sizeof text - room));
        if (error == EILSEQ) {
            size_t bad = decoder->unit < waiting->len ? decoder->unit : waiting->len;
            lines_feed(decoder->lines, BAD_BYTE);
            in += bad;
            waiting->len -= bad;
        }
    }
    memmove(waiting->ptr, in, waiting->len);
}

static void pass_on(struct decoder *decoder, tc_str bytes) {
    if (!decoder->unit) {
        lines_feed(decoder->lines, bytes);
        return;
    }
    for (; bytes.len; bytes = tc_str_skip(bytes, STEP))
        convert(decoder, tc_str_head(bytes, STEP));
}

/* The first bytes are in `waiting`. */
static void start(struct decoder *decoder) {
    tc_buf first = decoder->waiting;
    tc_str bytes = tc_buf_str(&first);
    const char *encoding = decoder->encoding;
    for (size_t i = 0; i < sizeof MARKS / sizeof *MARKS; i++)
        if (tc_str_eat(&bytes, tc_str_from(MARKS[i].mark)))
            encoding = MARKS[i].encoding;
    if (encoding) {
        decoder->converter = iconv_open("UTF-8", encoding);
        if ((intptr_t)decoder->converter == -1)
            fault_raise("cannot decode %s: %s", encoding, strerror(errno));
        else
            decoder->unit = measure_unit(decoder->converter);
    }
    decoder->started = true;
    decoder->waiting = (tc_buf){0};
    pass_on(decoder, bytes);
    tc_buf_free(&first);
}

void decoder_feed(struct decoder *decoder, tc_str bytes) {
    if (!decoder->started) {
        tc_str first = tc_str_head(bytes, LONGEST_MARK - decoder->waiting.len);
        if (!tc_buf_append(&decoder->waiting, first) || decoder->waiting.len < LONGEST_MARK)
            return;
        start(decoder);
        bytes = tc_str_skip(bytes, first.len);
    }
    pass_on(decoder, bytes);
}

void decoder_end(struct decoder *decoder) {
    if (!decoder->started)
        start(decoder);
    if (decoder->waiting.len)
        lines_feed(decoder->lines, BAD_BYTE);
    lines_end(decoder->lines);
}

void decoder_free(struct decoder *decoder) {
    if (decoder->unit)
        iconv_close(decoder->converter);
    tc_buf_free(&decoder->waiting);
}
