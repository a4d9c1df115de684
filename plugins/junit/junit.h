/* What the reader and the writer of JUnit XML share. */
#ifndef JUNIT_JUNIT_H
#define JUNIT_JUNIT_H

#include "common/flags.h"

#include <testconv/plugin.h>

/* The flags that JUnit has no element for, and that travel as properties with the value "true". */
enum {
    JUNIT_SUITE_FLAGS = TC_SUITE_CACHED | TC_SUITE_FAILURES_ONLY | TC_SUITE_CRASHED,
    JUNIT_CASE_FLAGS = TC_CASE_FLAKY | TC_CASE_INTERRUPTED
};

extern const tc_reader junit_reader;
extern const tc_writer junit_writer;

#endif
