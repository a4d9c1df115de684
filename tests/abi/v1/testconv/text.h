/* The output of tests. It may be larger than memory, so it is read in chunks. */
#ifndef TESTCONV_TEXT_H
#define TESTCONV_TEXT_H

#include <testconv/containers.h>

/* Which text is meant: one or more channels and, in a selection, one or more owners (TC_OWN if none
 * is given). */
enum {
    TC_DETAIL = 1 << 0, /* a failure's or skip's own account, where the format keeps that apart */
    TC_STDOUT = 1 << 1, /* ordinary output; all that a Go test prints */
    TC_STDERR = 1 << 2,
    TC_CHANNELS = TC_DETAIL | TC_STDOUT | TC_STDERR,

    TC_OWN = 1 << 3,            /* of the suite itself, or of the case's deciding attempt */
    TC_INHERITED = 1 << 4,      /* of parents that do not count, each under a label */
    TC_OTHER_FAILURES = 1 << 5, /* of the case's other failed attempts, each under a label */
    TC_OTHER_PASSES = 1 << 6,   /* of its other passed and skipped attempts, likewise */
    TC_ALL_TEXT = 0x7f
};

/* A selection of text, passed by value. It lives as long as its suite. The fields are private. */
typedef struct tc_text {
    const void *owner;
    uint32_t kind;
    uint32_t select;
    uint64_t limit;
} tc_text;

typedef enum tc_filter {
    /* As the test printed it: valid UTF-8, with any control character, NUL included. */
    TC_RAW,
    /* Safe for XML and terminals. Escape sequences are gone, every kind of line end is LF, and
     * controls other than tab and LF are shown as their Unicode pictures. */
    TC_PLAIN,
    /* The same, but colour sequences (ESC [ digits m) stay, each whole within one chunk. */
    TC_COLOURED
} tc_filter;

/* Gets one chunk: whole characters, never empty, valid during the call. */
typedef void tc_chunk_fn(void *context, tc_str chunk);

/* The size in bytes, before any filter and any cut. */
TC_API uint64_t tc_text_size(tc_text text);
/* The same text, cut to about `size` bytes of head and tail around a line that says how much is
 * left out. --max-output applies in any case. */
TC_API tc_text tc_text_limit(tc_text text, uint64_t size);
TC_API void tc_text_read(tc_text text, tc_filter filter, tc_chunk_fn *fn, void *context);
/* Line by line, without the LF and with the first 4 KiB of each only: for searching a text. */
TC_API void tc_text_scan(tc_text text, void (*fn)(void *context, tc_str line), void *context);
/* Appends the text to `buf`. Limit it first. */
TC_API void tc_text_copy(tc_text text, tc_filter filter, tc_buf *buf);

/* Filters any bytes in the same way; bad UTF-8 becomes U+FFFD. Returns `bytes` if they need no
 * change, or else the contents of `room`, which it overwrites. */
TC_API tc_str tc_str_filter(tc_str bytes, tc_filter filter, tc_buf *room);

#endif
