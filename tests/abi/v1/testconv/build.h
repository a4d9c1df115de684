/* Building results, as a reader does.
 *
 * Strings are copied, and cleaned as model.h promises. Every function here accepts a NULL suite or
 * case and then does nothing, so a reader need not check what it gets back. Call them from the
 * reader's callbacks only. */
#ifndef TESTCONV_BUILD_H
#define TESTCONV_BUILD_H

#include <testconv/model.h>

/* One stream of input, as its reader sees it. The core owns it. */
typedef struct tc_source tc_source;

/* Past these the input is refused as damaged. */
#define TC_NAME_LIMIT (1 << 20) /* bytes in a name */
#define TC_DEPTH_LIMIT 1000     /* levels of cases */

/* A longer message is cut. */
#define TC_MESSAGE_LIMIT 1024

/* An input is one run, unless its reader begins others. Close every suite first. */
TC_API void tc_run_begin(tc_source *source, tc_str origin);
/* These describe the current run, and count until its first suite closes. */
TC_API void tc_run_set_name(tc_source *source, tc_str name);
TC_API void tc_run_set_start(tc_source *source, tc_time start);
TC_API void tc_run_add_property(tc_source *source, tc_str key, tc_str value);

/* Several suites may be open at once. One that closes with no name takes its input's. */
TC_API tc_suite *tc_suite_open(tc_source *source, tc_str name);
/* Hands the suite to the writers: it and its cases are gone after this. An unfinished case becomes
 * an error. A suite still open after the reader's `end` fails as "[cut short]", so if your format
 * has no closing mark, close it there. */
TC_API void tc_suite_close(tc_suite *suite);
/* Frees a suite that turned out to hold nothing worth reporting. */
TC_API void tc_suite_discard(tc_suite *suite);
TC_API void tc_suite_set_name(tc_suite *suite, tc_str name);
TC_API void tc_suite_add_flags(tc_suite *suite, unsigned flags);
/* The default is the time in the CI prefix of the line on which the suite was opened. */
TC_API void tc_suite_set_start(tc_suite *suite, tc_time start);
TC_API void tc_suite_set_duration(tc_suite *suite, tc_time duration);
TC_API void tc_suite_add_property(tc_suite *suite, tc_str key, tc_str value);
/* Replaces the value of the first property with that key, or adds one. */
TC_API void tc_suite_set_property(tc_suite *suite, tc_str key, tc_str value);
/* Appends output that belongs to no case, as tc_case_write does. */
TC_API void tc_suite_write(tc_suite *suite, unsigned channel, tc_str text);
/* Says, just before closing, that the suite as a whole failed. If no case has failed or is
 * unfinished, this adds and returns a synthetic error case, such as "[package failed]", which takes
 * over the suite's output. Otherwise it returns NULL. */
TC_API tc_case *tc_suite_fail(tc_suite *suite, tc_str name, tc_str message);
/* The case added last under that full name, or NULL. Constant time. */
TC_API tc_case *tc_suite_find(tc_suite *suite, tc_str name);

/* Adds a case and starts its first attempt. `parent` may be NULL; `name` is the full name. */
TC_API tc_case *tc_case_add(tc_suite *suite, tc_case *parent, tc_str name);
TC_API void tc_case_set_name(tc_case *test, tc_str name);
/* Makes the case, with its children, the last child of `ancestor`, which is above its parent. */
TC_API void tc_case_lift(tc_case *test, tc_case *ancestor);
TC_API void tc_case_set_class(tc_case *test, tc_str name);
TC_API void tc_case_add_flags(tc_case *test, unsigned flags);
TC_API void tc_case_add_property(tc_case *test, tc_str key, tc_str value);
/* Starts a benchmark sample, and adds a measurement to the latest sample, or to a first one. */
TC_API void tc_case_add_sample(tc_case *test, int64_t iterations);
TC_API void tc_case_add_metric(tc_case *test, double value, tc_str unit);
/* One pointer for the reader's own use. The core never follows or frees it. */
TC_API void tc_case_set_data(tc_case *test, void *data);
TC_API void *tc_case_data(const tc_case *test);

/* Starts another attempt. The functions below all concern the latest attempt. */
TC_API void tc_case_retry(tc_case *test);
/* Lets this attempt decide the verdict. Otherwise the first failure does, or else the last pass. */
TC_API void tc_case_decide(tc_case *test);
TC_API void tc_case_set_start(tc_case *test, tc_time start);
TC_API void tc_case_set_duration(tc_case *test, tc_time duration);
/* Folded into one line and cut at 1 KiB, so put a long one in the text as well. A failure with no
 * message gets the first line of its text. */
TC_API void tc_case_set_message(tc_case *test, tc_str message);
/* JUnit shows only a location that is `rooted`. */
TC_API void tc_case_set_location(tc_case *test, tc_location location);
/* The same for any attempt of a case in this open suite. */
TC_API void tc_attempt_set_location(tc_suite *suite, const tc_attempt *attempt,
                                    tc_location location);
/* Appends to TC_STDOUT, TC_STDERR or TC_DETAIL. Pass whole characters; no LF is added. */
TC_API void tc_case_write(tc_case *test, unsigned channel, tc_str text);
/* Gives the result, which live displays show at once, so set the duration first. The case can
 * still be amended, and finished again, until its suite closes. */
TC_API void tc_case_finish(tc_case *test, tc_status status);
/* True until the latest attempt is finished. */
TC_API bool tc_case_is_running(const tc_case *test);

#endif
