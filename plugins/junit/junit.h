/* What the reader and the writer of JUnit XML share. */
#ifndef JUNIT_JUNIT_H
#define JUNIT_JUNIT_H

#include <testconv/plugin.h>

/* A case property that is "true" for a flaky test whose elements cannot show it: JUnit has no
 * element for the passing attempt of a test that failed. */
#define JUNIT_FLAKY_KEY "flaky"

extern const tc_reader junit_reader;
extern const tc_writer junit_writer;

#endif
