/* Reading results: run > suite > case, which may have children > attempt.
 *
 * Everything here belongs to its suite. A writer may use it until its callback returns, and a
 * reader until it closes the suite. An absent string is empty, and an absent time is TC_UNSET. A
 * NULL suite or case has nothing: no name, no attempts, no children.
 *
 * Every string is valid UTF-8 on one line, with no control character or escape sequence. Only
 * property values may also hold tab and LF, and only output (text.h) may hold anything. */
#ifndef TESTCONV_MODEL_H
#define TESTCONV_MODEL_H

#include <testconv/text.h>

typedef struct tc_run tc_run;
typedef struct tc_suite tc_suite;
typedef struct tc_case tc_case;
typedef struct tc_attempt tc_attempt;

/* TC_ERROR: crashed, never finished, or did not build. */
typedef enum tc_status { TC_PASS, TC_FAIL, TC_ERROR, TC_SKIP } tc_status;

static inline bool tc_status_is_failure(tc_status status) {
    return status == TC_FAIL || status == TC_ERROR;
}
/* "pass", "fail", "error" or "skip"; static. */
TC_API const char *tc_status_name(tc_status status);

/* Of the cases that count. `cases` is the sum of the next four. */
typedef struct tc_totals {
    uint64_t suites;
    uint64_t cases, passed, failed, errors, skipped;
    uint64_t flaky;
    tc_time duration; /* of the suites, added up; TC_UNSET if none has one */
    tc_time start;    /* the earliest of the suites */
    tc_time end;      /* the latest */
} tc_totals;

static inline bool tc_totals_are_red(const tc_totals *totals) {
    return totals->failed + totals->errors > 0;
}

/* A list, in the order of adding. A key may repeat. */
typedef struct tc_property {
    tc_str key, value;
    const struct tc_property *next;
} tc_property;

/* The first property with that key, or NULL. */
TC_API const tc_property *tc_property_find(const tc_property *list, tc_str key);

typedef struct tc_location {
    tc_str file;
    int64_t line; /* 0 if unknown */
    bool rooted;  /* `file` is known to be relative to the repository */
} tc_location;

/* One measurement of a benchmark, such as 75.1 "ns/op". */
typedef struct tc_metric {
    double value;
    tc_str unit;
    const struct tc_metric *next;
} tc_metric;

typedef struct tc_sample {
    int64_t iterations;
    const tc_metric *metrics;
    const struct tc_sample *next;
} tc_sample;

/* A run lives from a writer's `run` callback until the next one, or until `end`. */
TC_API tc_str tc_run_name(const tc_run *run);
/* The log that it first came from: "nightly/7.tar.gz/unit.log", or "stdin". */
TC_API tc_str tc_run_origin(const tc_run *run);
/* As the reader gave it, or else that of the run's first suite. */
TC_API tc_time tc_run_start(const tc_run *run);
TC_API const tc_property *tc_run_properties(const tc_run *run);

enum {
    TC_SUITE_CACHED = 1 << 0,        /* a replay of an earlier result */
    TC_SUITE_FAILURES_ONLY = 1 << 1, /* the log does not name tests that passed */
    TC_SUITE_CRASHED = 1 << 2,       /* ended early or never began: some tests may not have run */
    TC_SUITE_GO = 1 << 3             /* a Go package, whose cases have Go's names */
};

TC_API tc_str tc_suite_name(const tc_suite *suite);
TC_API unsigned tc_suite_flags(const tc_suite *suite);
TC_API tc_time tc_suite_start(const tc_suite *suite);
/* Its own elapsed time, never a sum. */
TC_API tc_time tc_suite_duration(const tc_suite *suite);
TC_API const tc_property *tc_suite_properties(const tc_suite *suite);
/* Known once the suite has closed. */
TC_API const tc_totals *tc_suite_totals(const tc_suite *suite);
/* Flat formats select TC_ALL_TEXT; formats that write the tree, TC_OWN | TC_CHANNELS. */
TC_API tc_text tc_suite_text(const tc_suite *suite, unsigned select);

/* The flat view of a closed suite: the cases that count, which are the leaves and any parent that
 * failed while nothing below it did, even if it passed on a rerun. In tree order; NULL at the end.
 */
TC_API const tc_case *tc_suite_first_result(const tc_suite *suite);
TC_API const tc_case *tc_case_next_result(const tc_case *test);
TC_API bool tc_case_counts(const tc_case *test);

/* The tree: every case, a parent before its children; NULL at the end. */
TC_API const tc_case *tc_suite_first_case(const tc_suite *suite);
TC_API const tc_case *tc_case_next(const tc_case *test);
TC_API const tc_case *tc_case_parent(const tc_case *test);
TC_API const tc_case *tc_case_first_child(const tc_case *test);
TC_API const tc_case *tc_case_next_sibling(const tc_case *test);
/* 0 at the top. */
TC_API size_t tc_case_depth(const tc_case *test);

enum {
    TC_CASE_FLAKY = 1 << 0,      /* it both passed and failed */
    TC_CASE_SYNTHETIC = 1 << 1,  /* no test, but a failure of its suite, such as [build failed] */
    TC_CASE_INTERRUPTED = 1 << 2 /* unfinished only because something else ended the run */
};

/* In full, with its parents' names: "TestCart/empty". */
TC_API tc_str tc_case_name(const tc_case *test);
/* Without the parent's name and the "/" or " > " after it: "empty". */
TC_API tc_str tc_case_short_name(const tc_case *test);
TC_API tc_str tc_case_class(const tc_case *test);
TC_API unsigned tc_case_flags(const tc_case *test);
TC_API const tc_property *tc_case_properties(const tc_case *test);
TC_API const tc_sample *tc_case_samples(const tc_case *test);
/* The median of one unit over the samples; false if none has that unit. */
TC_API bool tc_case_median(const tc_case *test, tc_str unit, double *median);
/* Flat formats select TC_ALL_TEXT. */
TC_API tc_text tc_case_text(const tc_case *test, unsigned select);
/* Overwrites `key` with one line that failures with the same cause share: the message, with
 * numbers, addresses and temporary paths made alike, or a panic's top frame. */
TC_API void tc_case_cause(const tc_case *test, tc_buf *key);

/* The verdict, from the deciding attempt. While the suite is open, that is the latest one. */
TC_API tc_status tc_case_status(const tc_case *test);
TC_API tc_time tc_case_start(const tc_case *test);
TC_API tc_time tc_case_duration(const tc_case *test);
/* What went wrong, or why it was skipped. In a closed suite every failure has one. */
TC_API tc_str tc_case_message(const tc_case *test);
TC_API tc_location tc_case_location(const tc_case *test);

/* A case has one attempt or more, oldest first. */
TC_API size_t tc_case_attempt_count(const tc_case *test);
TC_API const tc_attempt *tc_case_first_attempt(const tc_case *test);
TC_API const tc_attempt *tc_case_deciding_attempt(const tc_case *test);
/* The attempt that tells why a case failed or is flaky: the deciding one if that failed, else the
 * first that did, else the deciding one. */
TC_API const tc_attempt *tc_case_telling_attempt(const tc_case *test);
TC_API const tc_attempt *tc_attempt_next(const tc_attempt *attempt);
TC_API tc_status tc_attempt_status(const tc_attempt *attempt);
TC_API tc_time tc_attempt_start(const tc_attempt *attempt);
TC_API tc_time tc_attempt_duration(const tc_attempt *attempt);
TC_API tc_str tc_attempt_message(const tc_attempt *attempt);
TC_API tc_location tc_attempt_location(const tc_attempt *attempt);
TC_API tc_text tc_attempt_text(const tc_attempt *attempt, unsigned channels);

#endif
