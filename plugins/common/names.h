/* Telling the tests of a suite apart by name. */
#ifndef COMMON_NAMES_H
#define COMMON_NAMES_H

#include <testconv/model.h>

/* The test's class, or nothing if the suite's name ends with it or the test's starts with it, as
 * whole words. So a Go test has the same name in a log and in a JUnit file. */
tc_str name_telling_class(tc_str suite_name, const tc_case *test);

#endif
