/* Inflates gzip data with zlib. */
#include "input/gzip.h"

#include <stdlib.h>
#define ZLIB_CONST
#include <zlib.h>

enum { GZIP_WINDOW_BITS = MAX_WBITS + 16 };

struct gzip {
    struct supply supply;
    struct supply *packed;
    z_stream stream;
    bool between_members; /* `cat a.gz b.gz` is one gzip file */
    bool may_have_more;   /* the last call filled the block */
    char block[SUPPLY_BLOCK];
};

/* Skips the zeros that pad a file to a tape block. Returns false at the end of the data. */
static bool refill(struct gzip *gzip) {
    z_stream *stream = &gzip->stream;
    for (;; stream->next_in++, stream->avail_in--) {
        if (!stream->avail_in) {
            tc_str block = supply_next(gzip->packed);
            stream->next_in = (const Bytef *)block.ptr;
            stream->avail_in = (uInt)block.len;
        }
        if (!stream->avail_in || !gzip->between_members || *stream->next_in)
            return stream->avail_in;
    }
}

static void inflate_block(struct gzip *gzip) {
    z_stream *stream = &gzip->stream;
    int status = inflate(stream, Z_NO_FLUSH);
    gzip->between_members = status == Z_STREAM_END;
    gzip->may_have_more = status == Z_OK && !stream->avail_out;
    if (status == Z_STREAM_END)
        inflateReset(stream);
    else if (status == Z_MEM_ERROR)
        tc_out_of_memory();
    if (status < 0 && status != Z_BUF_ERROR)
        supply_fail(&gzip->supply, "damaged gzip data: %s",
                    stream->msg ? stream->msg : zError(status));
}

static tc_str pull_gzip(struct supply *supply) {
    struct gzip *gzip = (struct gzip *)supply;
    z_stream *stream = &gzip->stream;
    stream->next_out = (Bytef *)gzip->block;
    stream->avail_out = sizeof gzip->block;
    while (stream->avail_out == sizeof gzip->block && !supply->ended) {
        if (gzip->may_have_more || refill(gzip))
            inflate_block(gzip);
        else if (supply_damage(gzip->packed))
            supply_fail(supply, "%s", supply_damage(gzip->packed));
        else if (!gzip->between_members)
            supply_fail(supply, "damaged gzip data: the file is truncated");
        else
            break;
    }
    return tc_str_make(gzip->block, sizeof gzip->block - stream->avail_out);
}

struct supply *gzip_open(struct supply *packed) {
    struct gzip *gzip = tc_alloc(1, sizeof *gzip);
    if (!gzip || inflateInit2(&gzip->stream, GZIP_WINDOW_BITS) != Z_OK) {
        tc_out_of_memory();
        free(gzip);
        return NULL;
    }
    gzip->supply.pull = pull_gzip;
    gzip->packed = packed;
    return &gzip->supply;
}

void gzip_close(struct supply *contents) {
    struct gzip *gzip = (struct gzip *)contents;
    inflateEnd(&gzip->stream);
    supply_free(contents);
    free(gzip);
}
