/* The state machine that all three readers share: one instance for each open package.
 *
 * Lines drive it (machine.c). In text they are all there is; JSON events (hints.c) tell it in
 * addition who is printing, and overrule what the lines claim. */
#ifndef GO_PACKAGE_H
#define GO_PACKAGE_H

#include "builds.h"
#include "event.h"
#include "frame.h"
#include "message.h"
#include "modules.h"

typedef struct go_setting {
    tc_buf key, value;
} go_setting;

/* What the packages of one log share. */
typedef struct go_session {
    tc_source *source;
    tc_str default_name; /* the option gotext.package */
    go_builds builds;
    go_modules modules;
    tc_buf config; /* the benchmark configuration in force, as go_setting */
    tc_buf plain;  /* scratch, for text without its colours */
    bool red;      /* a package has failed */
    bool has_closed_any;
} go_session;

/* A test that has started and not finished. It is its case's data. */
typedef struct go_test {
    tc_case *record;
    struct go_test *older, *newer;
    const tc_case *failed_child;
    tc_status claim;
    bool claimed; /* its result line has been read, but its log may still follow */
    bool marked;  /* its location is that of an error that Go has marked */
    bool paused;
    bool blamed; /* for the package's crash */
    bool benchmark;
} go_test;

/* A report of a crash or a race, held until it is clear whose it is. */
typedef struct go_crash {
    tc_buf held;
    bool race;      /* what is held is a race's */
    bool traced;    /* a stack has followed */
    tc_buf message; /* once a crash has proved real */
} go_crash;

/* Lines that may be another test run's, which a test is letting through. */
typedef struct go_quote {
    tc_buf held;
    tc_map inner; /* the tests that run within the held lines */
    tc_arena names;
    bool ended;   /* a run ends within them */
    bool crashed; /* the last of them is a failed package's summary, with no verdict before it */
    bool begun;   /* the first of them starts a test */
    bool events;  /* the first is an event, and none is a frame */
    bool foreign; /* they are a run from its start: if they are real, this binary is dead */
} go_quote;

typedef enum go_doubt {
    GO_DOUBT_NONE,   /* read the line */
    GO_DOUBT_HELD,   /* it has been kept */
    GO_DOUBT_QUOTED, /* the held lines are output: replay them, then read this one */
    GO_DOUBT_REAL    /* they mean what they say: likewise */
} go_doubt;

/* The report of a failed example, and how far it has come. */
typedef struct go_example {
    enum { GO_EXAMPLE_NONE, GO_EXAMPLE_FAILED, GO_EXAMPLE_GOT, GO_EXAMPLE_WANT } stage;
    tc_case *record;
    size_t verdicts; /* that it got, less those that it wanted so far */
    bool quoting;    /* it wants some frame */
    tc_buf package;  /* named by the last summary that it got */
} go_example;

typedef struct go_benchmarks {
    tc_arena arena;
    tc_map by_name; /* as printed, with any -N */
    struct go_benchmark *newest;
    tc_case *announced; /* named on a line of its own, or by an event */
    tc_case *waiting;   /* named on a line that lacks its numbers so far */
    bool has_header;    /* "goos:" has been printed */
    bool configured;    /* the suite has the configuration in force */
    bool reconfigured;  /* it has changed since, so further results belong to another suite */
} go_benchmarks;

typedef struct go_package {
    go_session *session;
    tc_suite *suite;

    go_test *newest; /* the running tests */
    go_test *spare;
    tc_arena arena;
    size_t busy;      /* running tests that are neither paused nor claimed, benchmarks apart */
    tc_case *current; /* whose output this is; NULL for the package's own */
    tc_buf results;   /* the latest result line of each level of indentation, as go_level */
    tc_case *culprit; /* the test whose panic would follow those results */
    tc_buf located;   /* attempts whose place can be rooted once the package has a name */
    go_crash crash;
    go_quote quote;
    go_example example;
    go_benchmarks benchmarks;

    bool verbose; /* tests are named as they start */
    bool marked;  /* frames carry GO_MARK_FRAME */
    bool has_cases;
    bool has_failure;
    bool has_verdict; /* the binary has printed PASS or FAIL, and nothing has started since */
    bool said_fail;
    bool said_pass;    /* in its latest verdict, after which no test has started */
    tc_buf afterword;  /* the first line after PASS: TestMain's complaint, if the package fails */
    tc_buf last_words; /* the last line that is no test's, since the last result */
    bool ended;        /* the go command has given `ending`, as a summary does */
    tc_status ending;
    bool setup_failed;
    bool ran_nothing;
    bool stops_short; /* the log ends within a line that matters */
    go_build *failed_build;

    /* For JSON only. */
    bool json;
    bool started;   /* there was a "start" event, so Go is 1.20 or later */
    bool exact;     /* and it had GO_EXACT */
    bool summed_up; /* the latest line has the shape of its summary */
    tc_str key;     /* the events' Package */
    tc_buf speaker; /* the latest event's Test */
    tc_buf partial; /* output whose line has not ended */
    bool mid_line;  /* and the start of that line has been passed on */
    tc_time time;   /* of the line or event at hand */
    struct go_package *older, *newer;
} go_package;

/* package.c */
go_package *go_package_open(go_session *session);
void go_package_summarise(go_package *package, const go_frame *summary);
/* Whether it holds only chatter, which no test binary need have printed. */
bool go_package_is_blank(const go_package *package);
/* Whether a test has failed, though its log may still follow. */
bool go_package_has_failed(const go_package *package);
/* Returns a new error case for the package itself. */
tc_case *go_package_fail(go_package *package, tc_str name);
/* Gives a build's output to a case, or with NULL to the package. */
void go_package_report_build(go_package *package, tc_case *record, go_build *build);
/* Hands the suite on, and frees the package. */
void go_package_close(go_package *package);
void go_package_free(go_package *package);

/* tests.c */
static inline go_test *go_test_of(const tc_case *record) {
    return record ? tc_case_data(record) : NULL;
}
tc_case *go_test_find(go_package *package, tc_str name);
/* The running test with the longest prefix of the name, or NULL. */
tc_case *go_test_parent(go_package *package, tc_str name);
/* Starts the test, or another attempt of it. NULL without memory. */
tc_case *go_test_start(go_package *package, tc_str name);
/* Makes a case a running test again. */
go_test *go_test_track(go_package *package, tc_case *record);
void go_test_pause(go_package *package, go_test *test, bool paused);
void go_test_claim(go_package *package, go_test *test, tc_status status);
/* Gives the result, with its message, so that live displays need not wait for the rest of its log.
 */
void go_test_announce(go_package *package, tc_case *record, tc_status status);
/* The same, for good. It may amend a test that has finished. */
void go_test_finish(go_package *package, tc_case *record, tc_status status);
void go_test_explain(go_package *package, tc_case *record, go_question question);
/* Gives the latest attempt the place of an error that Go has marked, unless it has one. */
void go_test_mark_error(go_package *package, tc_case *record, tc_str line);
void go_test_root_locations(go_package *package);

/* machine.c */
/* `frame` is what go_frame_parse makes of the line. */
void go_machine_read(go_package *package, const tc_line *line, const go_frame *frame);
/* Takes a line as output, whatever its shape. */
void go_machine_print(go_package *package, const tc_line *line);
/* Appends to a case, or with NULL to the package. */
void go_machine_write(go_package *package, tc_case *owner, tc_str text);
/* From here on, lines one level further in are this case's log. */
void go_machine_open_log(go_package *package, tc_case *record);
/* Ends the logs of the result lines at `level` and deeper. */
void go_machine_unwind(go_package *package, size_t level);
/* The same for a test's result line, if its log is still open. */
void go_machine_unwind_test(go_package *package, const tc_case *record);
void go_machine_run(go_package *package, tc_str name);
/* Turns to a test that has started, which pauses or else goes on. */
void go_machine_switch(go_package *package, tc_str name, bool pause);

/* hints.c */
/* True if the event ends the package. */
bool go_hints_apply(go_package *package, const go_event *event);
void go_hints_flush(go_package *package);

/* crash.c */
/* Offers a line of output, and says whether it is held. */
bool go_crash_hold(go_package *package, const tc_line *line);
/* The binary lives on, so what is held was only output. `failed` is a test that has just failed. */
void go_crash_dismiss(go_package *package, tc_case *failed);
/* The binary has died: gives what is held to the test that is to blame. */
void go_crash_confirm(go_package *package);

/* quote.c */
go_doubt go_quote_offer(go_package *package, const tc_line *line, const go_frame *frame);
/* Adds a line to those held, unless they are too many. */
bool go_quote_keep(go_quote *quote, const tc_line *line);
/* Holds an event that stands where a test in text is printing, if nothing is held yet. */
void go_quote_begin_events(go_quote *quote, const tc_line *line);
/* Hands over the held lines, and forgets them. `fn` may close their package. */
void go_quote_replay(go_quote *held, void (*fn)(void *context, const tc_line *line), void *context);
void go_quote_free(go_quote *quote);

/* example.c */
/* Follows a result line, which may be that of a failed example. */
void go_example_expect(go_package *package, tc_case *record, tc_status status);
/* While the example has a stage, these two say whether a line or an event is part of its report. */
bool go_example_read(go_package *package, const tc_line *line, const go_frame *frame);
bool go_example_quotes(go_package *package, const go_event *event);

/* bench.c */
/* These two are for GO_FRAME_CONFIG and the kinds after it. */
bool go_bench_believes(const go_package *package, const go_frame *frame);
void go_bench_take(go_package *package, const go_frame *frame);
/* Takes a line that may be the numbers of a result whose name came earlier, or returns false. */
bool go_bench_read_numbers(go_package *package, tc_str line);
void go_bench_announce(go_package *package, tc_str name);
/* The case of a benchmark, named with or without its -N, or NULL. */
tc_case *go_bench_find(go_package *package, tc_str name);
/* The same, made if need be, and running: a failure or a skip follows. */
tc_case *go_bench_reopen(go_package *package, tc_str name);
/* Passes the benchmarks still running: a parent gets no result of its own. */
void go_bench_end_all(go_package *package);
/* Settles which names end in GOMAXPROCS. */
void go_bench_close(go_package *package);

/* config.c */
void go_config_read(go_package *package, const tc_line *line, const go_frame *frame);
/* Gives the suite the configuration in force. */
void go_config_apply(go_package *package);
void go_config_free(go_session *session);

#endif
