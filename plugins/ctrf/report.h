/* Turns the objects of a CTRF report, which come in any order, into suites. */
#ifndef CTRF_REPORT_H
#define CTRF_REPORT_H

#include "common/json_tree.h"
#include "common/span.h"

/* Starts as zeros, but for `source` and `output`. */
typedef struct ctrf_report {
    tc_source *source;
    tc_sink *output; /* the `data` of a "stdout" or "stderr" value is a text_span in it */
    tc_buf scratch;
    tc_buf suites; /* those that are open, as pointers to entries, oldest first */
    tc_map by_name;
    uint64_t held_tests;
    /* About the current document. */
    struct {
        uint64_t suites;
        bool red;
        int64_t claimed_failures;
        bool timed;
        tc_time start, duration;
    } seen;
} ctrf_report;

/* Each takes one object, named after its place in `results`. */
void ctrf_read_test(ctrf_report *report, const json_value *test);
void ctrf_read_extra_suite(ctrf_report *report, const json_value *suite);
void ctrf_read_summary(ctrf_report *report, const json_value *summary);
void ctrf_read_environment(ctrf_report *report, const json_value *environment);
/* Closes the document's suites. Another document may follow. */
void ctrf_report_finish(ctrf_report *report);
void ctrf_report_free(ctrf_report *report);

#endif
