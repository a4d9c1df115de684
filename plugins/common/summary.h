/* The wording that the reports for people share. */
#ifndef COMMON_SUMMARY_H
#define COMMON_SUMMARY_H

#include <testconv/model.h>
#include <testconv/sink.h>

/* "s", unless the count is 1. */
const char *summary_plural(uint64_t count);
/* "2 failed, 1 error, 30 passed, 1 skipped (1 flaky)", without what is zero. */
void summary_write_counts(tc_sink *sink, const tc_totals *totals);
/* "34 tests in 3 suites, 1.25s". */
void summary_write_size(tc_sink *sink, const tc_totals *totals);
/* The test's name, after its class where that says more than the suite's name. It may lie in
 * `room`, which it overwrites. */
tc_str summary_name(const tc_suite *suite, const tc_case *test, tc_buf *room);
/* Overwrites `room` with a benchmark's medians, "75.1 ns/op, 16 B/op", and returns them. */
tc_str summary_medians(const tc_case *test, tc_buf *room);
/* Whether the head and tail of the text lack the message, which then has to be shown beside it. */
bool summary_text_lacks(tc_text text, tc_str message);

#endif
