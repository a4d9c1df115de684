/* Data inside a page: deflated, then in base64. web/unpack.js undoes both. */
#include "page.h"

#define ZLIB_CONST
#include <zlib.h>

/* A multiple of three, so that only the last batch needs padding. */
enum { BATCH = 3 * 4096 };

typedef struct packer {
    z_stream stream;
    tc_sink *sink;
    unsigned char batch[BATCH + 2]; /* with room to complete the last three bytes */
} packer;

static void write_base64(packer *self) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char text[BATCH / 3 * 4];
    size_t size = BATCH - self->stream.avail_out, length = 0;
    memset(self->batch + size, 0, 2);
    for (const unsigned char *at = self->batch; at < self->batch + size; at += 3)
        for (int shift = 18; shift >= 0; shift -= 6)
            text[length++] = digits[(at[0] << 16 | at[1] << 8 | at[2]) >> shift & 63];
    size_t padding = (3 - size % 3) % 3;
    memset(text + length - padding, '=', padding);
    tc_sink_write(self->sink, tc_str_make(text, length));
    self->stream.next_out = self->batch;
    self->stream.avail_out = BATCH;
}

static void deflate_all(packer *self, int flush) {
    while (deflate(&self->stream, flush) == Z_OK && !self->stream.avail_out)
        write_base64(self);
}

static void pack_chunk(void *context, tc_str chunk) {
    packer *self = context;
    self->stream.next_in = (const unsigned char *)chunk.ptr;
    self->stream.avail_in = (unsigned)chunk.len;
    deflate_all(self, Z_NO_FLUSH);
}

void page_data(tc_sink *sink, const char *id, tc_sink *spool) {
    packer self = {.stream = {.next_out = self.batch, .avail_out = BATCH}, .sink = sink};
    /* Raw deflate: a checksum would only cost time. */
    if (deflateInit2(&self.stream, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY)) {
        tc_out_of_memory();
        return;
    }
    tc_sink_printf(sink, "<script type=\"text/plain\" id=\"%s\">", id);
    tc_spool_read(spool, 0, tc_sink_size(spool), pack_chunk, &self);
    deflate_all(&self, Z_FINISH);
    write_base64(&self);
    tc_sink_puts(sink, "</script>\n");
    deflateEnd(&self.stream);
}
