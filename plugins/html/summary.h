/* The head of the page: the verdict, counts and time, as plain HTML. */
#ifndef HTML_SUMMARY_H
#define HTML_SUMMARY_H

#include "failures.h"

typedef struct summary {
    tc_str title;
    uint64_t runs;
    bool failures_only; /* a suite has TC_SUITE_FAILURES_ONLY, so the number of tests is unknown */
    tc_buf run_name;    /* of the latest run */
    tc_sink *run_facts; /* of the first, as HTML */
    tc_buf scratch;
} summary;

void summary_add_run(summary *self, const tc_run *run);
/* Begins the page. */
void summary_write(summary *self, tc_sink *sink, const tc_totals *totals, const failures *failed);
void summary_release(summary *self);

#endif
