/* A reader turns one stream of input into suites, with the functions of build.h. */
#ifndef TESTCONV_READER_H
#define TESTCONV_READER_H

#include <testconv/build.h>
#include <testconv/option.h>

/* One line of decoded text, valid during the callback. It may hold bytes that are not UTF-8,
 * which the model replaces. A line over 4 MiB comes in pieces that end on whole characters. */
typedef struct tc_line {
    tc_str text;     /* without its line end (LF or CRLF) and its CI prefix */
    tc_str plain;    /* the same without colour codes: match on this, and store `text` */
    tc_str prefix;   /* the CI prefix that was taken off */
    tc_time time;    /* the time in that prefix, or TC_UNSET */
    uint64_t number; /* from 1 */
    bool ended;      /* a line end followed: false for a piece, and where the input stops short */
    bool continued;  /* a later piece of a long line */
    tc_str prepared; /* what the reader's `prepare` made of `plain`, unaligned; often empty */
} tc_line;

/* What `bid` returns. The first reader to be sure wins at once. Any other score from 1 to 99 stands
 * until the input ends, when the highest wins. Ties go by name. */
enum {
    TC_BID_NO = -1,  /* not this format: ask no more */
    TC_BID_MORE = 0, /* nothing yet */
    TC_BID_MAYBE = 50,
    TC_BID_WITHIN = 99, /* for a block reader: wins if a line reader becomes sure at this point */
    TC_BID_SURE = 100
};

/* Static, and owned by the plugin. Set `name`, `summary`, and either `line` or `block`.
 *
 * For each stream the core allocates `state_size` zeroed bytes, stores the options there and calls
 * begin, then line or block, then end, then release. One thread at a time calls an instance;
 * instances run side by side. Never print, exit or abort. */
typedef struct tc_reader {
    const char *name;    /* lower-case letters, digits, "-" and "_" */
    const char *summary; /* one line, for --list */
    const char *help;    /* more, for --help NAME */
    const tc_option *options;
    size_t state_size;

    /* Detection; without it the format is read only with -f. A line reader is offered each line in
     * turn, without colour codes, both untouched and without its CI prefix. A block reader is
     * offered all that has arrived, up to 64 KiB. `state` is a separate one that lasts for the
     * bidding: it is never begun, but it is released. The winner reads from the start.
     *
     * Another format may follow in the same stream. While no open suite has a case, the readers of
     * other plugins bid afresh. A line reader that accepts the line "..." reads logs: if it
     * becomes sure, this reader ends and that one reads on. Any other reads reports: it bids from
     * each line that starts with "<" or "{", and then reads beside this one until it fails. */
    int (*bid)(void *state, tc_str text);

    void (*begin)(void *state, tc_source *source);
    void (*line)(void *state, tc_source *source, const tc_line *line);
    /* Bytes as they are, only unpacked, in pieces of any size. */
    void (*block)(void *state, tc_source *source, tc_str bytes);
    /* The input is over, whole or not. It is called after tc_source_fail too. */
    void (*end)(void *state, tc_source *source);
    /* Frees what the state owns. It is called for every state, so also for one that `begin` has
     * not seen, and must not touch suites. */
    void (*release)(void *state);

    /* Only for speed: the work on a line that needs no other line, such as parsing it. In a large
     * log the core calls this ahead of `line` for some lines, on another thread and with a separate
     * `state`, which is released too. Append the result to `prepared`, and call nothing of build.h.
     */
    void (*prepare)(void *state, tc_str text, tc_buf *prepared);
} tc_reader;

/* The input is damaged. The user sees "FILE:LINE: message", the exit status is 2, and the report
 * keeps what was read and gains an error case. No more input comes, and only the first call counts.
 * `line` 0 means the current line. */
TC_API void tc_source_fail(tc_source *source, uint64_t line, const char *format, ...) TC_PRINTF(3);
/* A message that changes nothing else. */
TC_API void tc_source_warn(tc_source *source, uint64_t line, const char *format, ...) TC_PRINTF(3);
/* The current line is surely this reader's, so no other format is looked for in it. */
TC_API void tc_source_claim_line(tc_source *source);
/* The folder of the tested code: --source-root, or ".". */
TC_API const char *tc_source_root(const tc_source *source);

#endif
