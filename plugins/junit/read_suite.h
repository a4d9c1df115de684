/* The open <testsuites> and <testsuite> elements. Each becomes a suite of its own, unless it only
 * holds others. */
#ifndef JUNIT_READ_SUITE_H
#define JUNIT_READ_SUITE_H

#include "xml_in.h"

/* The synthetic case for a failure outside any <testcase>. */
#define JUNIT_SUITE_FAILED "[suite failed]"

typedef struct suite_frame {
    tc_suite *suite;
    bool is_list;       /* <testsuites> */
    bool describes_run; /* the first one, until a suite has closed */
    bool has_suites;
    bool has_late_properties; /* which came after a suite that would have inherited them */
    tc_time time, nested_time;
    bool claims_failure; /* in its counts */
    bool shows_failure;  /* in a case, here or further in */
} suite_frame;

/* `outer` is the frame of the enclosing element; that of the file itself starts as all zeros.
 * Opening reads the current tag. */
suite_frame suite_frame_open(const suite_frame *outer, bool is_list, xml_in *in);
void suite_frame_close(suite_frame *frame, suite_frame *outer);

void suite_frame_add_property(suite_frame *frame, tc_source *source, tc_str key, tc_str value);
/* node's only sign of a parent test that failed is a closing comment, such as "fail 1". */
void suite_frame_read_comment(suite_frame *frame, tc_str comment);

#endif
