/* The shapes of the lines with which `go test` frames its output. Shape alone proves nothing, since
 * a test can print any of them: the state machine decides which ones to believe. */
#ifndef GO_FRAME_H
#define GO_FRAME_H

#include <testconv/model.h>

/* With -test.v=test2json, these mark a frame and bracket an error. */
#define GO_MARK_FRAME "\x16"
#define GO_MARK_ERROR "\x0f"
#define GO_MARK_ERROR_END "\x0e"

/* The order matters: first the frames that carry markers, and last those of benchmarks. */
typedef enum go_frame_kind {
    GO_FRAME_NONE,
    GO_FRAME_RUN,          /* === RUN   name */
    GO_FRAME_PAUSE,        /* === PAUSE name */
    GO_FRAME_CONT,         /* === CONT  name */
    GO_FRAME_NAME,         /* === NAME  name */
    GO_FRAME_ATTR,         /* === ATTR  name key value */
    GO_FRAME_RESULT,       /* --- PASS: name (0.00s) */
    GO_FRAME_VERDICT,      /* PASS or FAIL, from the test binary */
    GO_FRAME_SUMMARY,      /* ok  name  0.01s  value, from the go command */
    GO_FRAME_PROPERTY,     /* coverage, or the shuffle seed, as key and value */
    GO_FRAME_CONFIG,       /* key: value */
    GO_FRAME_BENCH_NAME,   /* name */
    GO_FRAME_BENCH_START,  /* name, a tab, and in value whatever was printed next */
    GO_FRAME_BENCH_RESULT, /* name, then in value the iterations and measurements */
    GO_FRAME_BENCH_LOG     /* --- BENCH: name */
} go_frame_kind;

/* The strings point into the line. */
typedef struct go_frame {
    go_frame_kind kind;
    tc_str name, key, value;
    /* Of a result, verdict or summary. In a summary, TC_ERROR means that the package did not build
     * and TC_SKIP that it has no tests. */
    tc_status status;
    tc_time duration;
    size_t level;  /* of a result's indentation */
    bool marked;   /* GO_MARK_FRAME stood before it */
    bool glued;    /* output with no line end stood before it */
    bool labelled; /* and ended in a space, as a label before a quotation does */
} go_frame;

/* Reads a whole line. */
void go_frame_parse(tc_str line, go_frame *frame);
/* Looks for a frame at the end of a line of output, and returns its offset, or 0. */
size_t go_frame_find_glued(tc_str line, go_frame *frame);
/* Whether the start of a line, where a log stops short, could be that of a test or a failure. */
bool go_frame_is_cut(tc_str start);
/* The "66.7%" in a text that holds "coverage: 66.7% of statements"; else empty. */
tc_str go_frame_coverage(tc_str text);
/* Whether a text is iterations followed by one or more pairs of value and unit. */
bool go_is_measurement(tc_str text);

bool go_name_is_benchmark(tc_str name);
bool go_name_is_example(tc_str name);
/* Whether it starts as a test, benchmark, example or fuzz target must. */
bool go_name_is_test(tc_str name);
/* Whether `name` is `ancestor`, a slash and more. */
bool go_name_is_below(tc_str name, tc_str ancestor);
/* The name up to its first slash. */
tc_str go_name_top(tc_str name);
/* The name up to its last slash; empty if it has none. */
tc_str go_name_above(tc_str name);

#endif
