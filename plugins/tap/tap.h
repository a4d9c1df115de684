/* The TAP reader and writer, and what they agree on so that suites survive a round trip. */
#ifndef TAP_TAP_H
#define TAP_TAP_H

#include <testconv/plugin.h>

/* TAP has no suites. Ours open with a comment that holds a YAML mapping, which starts like this. */
#define TAP_SUITE_LABEL "# Suite: "
#define TAP_SUITE_START "{name: "
/* Stands between the suite's name and the test's in a flat report. */
#define TAP_SUITE_SEPARATOR ": "
#define TAP_SUBTEST_LABEL "# Subtest"
/* Starts a line of output. The extra spaces keep it from passing for one of the labels above. */
#define TAP_OUTPUT_PREFIX "#   "
/* A zero-width space. It follows a brace that ends a name, which would open a buffered subtest. */
#define TAP_BRACE_GUARD "\xE2\x80\x8B"

/* Spaces for each level of subtests. */
enum { TAP_INDENT = 4 };
/* In version 14 the suite is a level too. */
enum { TAP_DEPTH_LIMIT = TC_DEPTH_LIMIT + 1 };

extern const tc_reader tap_reader;
extern const tc_writer tap_writer;

#endif
