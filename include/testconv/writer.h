/* A writer renders the suites of model.h into a sink. */
#ifndef TESTCONV_WRITER_H
#define TESTCONV_WRITER_H

#include <testconv/model.h>
#include <testconv/option.h>
#include <testconv/sink.h>

enum {
    /* It sums up old runs. As the only output it gets no console beside it, and failed tests do
     * not change the exit status. */
    TC_WRITER_LOOKS_BACK = 1 << 0
};

/* Static, and owned by the plugin. Set `name`, `summary` and the callbacks that you need.
 *
 * For each output the core allocates `state_size` zeroed bytes, stores the options there and calls
 * begin, then run and suite as results arrive, then end, then release. After a failure only release
 * is sure to come. One thread at a time calls an instance, not always the same one; instances run
 * side by side. Never print, exit or abort. */
typedef struct tc_writer {
    const char *name;       /* lower-case letters, digits, "-" and "_" */
    const char *summary;    /* one line, for --list */
    const char *help;       /* more, for --help NAME */
    const char *extensions; /* "md|markdown": those that select it; --out-dir uses the first */
    unsigned flags;
    const tc_option *options;
    size_t state_size;

    /* Before any input is read. */
    void (*begin)(void *state, tc_sink *sink);
    /* The suites that follow belong to this run. */
    void (*run)(void *state, tc_sink *sink, const tc_run *run);
    /* A closed suite. It is freed afterwards: copy what you keep. */
    void (*suite)(void *state, tc_sink *sink, const tc_suite *suite);
    void (*end)(void *state, tc_sink *sink, const tc_totals *totals);
    /* Frees what the state owns. */
    void (*release)(void *state);

    /* For live display: a test has just finished or, with `test` NULL, its suite has just closed.
     * Both are provisional. An open suite may have no name yet and has no flat view, and
     * --merge-reruns may still change a verdict. Output is flushed before we wait for input. */
    void (*notice)(void *state, tc_sink *sink, const tc_suite *suite, const tc_case *test);
} tc_writer;

/* For a large suite: calls `fn` on both parts, and returns when both are done. They run side by
 * side if the core has a thread to spare. Both may read the suite, but each needs its own sink. */
TC_API void tc_share_work(void (*fn)(void *part), void *first, void *second);

#endif
