/* The head of the page: the verdict, counts and time, as plain HTML. */
#ifndef HTML_HEADING_H
#define HTML_HEADING_H

#include "failures.h"

typedef struct heading {
    tc_str title;
    uint64_t runs;
    bool failures_only; /* a suite has TC_SUITE_FAILURES_ONLY, so the number of tests is unknown */
    tc_buf run_name;    /* of the latest run */
    tc_sink *run_facts; /* of the first, as HTML */
    tc_buf scratch;
} heading;

void heading_add_run(heading *self, const tc_run *run);
/* Begins the page. */
void heading_write(heading *self, tc_sink *sink, const tc_totals *totals, const failures *failed);
void heading_release(heading *self);

#endif
