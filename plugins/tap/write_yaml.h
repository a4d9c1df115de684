/* Writes the YAML in a TAP report. It keeps to the subset that prove understands. */
#ifndef TAP_WRITE_YAML_H
#define TAP_WRITE_YAML_H

#include "tap.h"

/* The block that follows a test point, if there is anything to say. `margin` is the point's. */
void tap_yaml_write_case(tc_sink *sink, tc_str margin, const tc_case *test);
/* The comment that opens a suite. */
void tap_yaml_write_suite(tc_sink *sink, const tc_run *run, const tc_suite *suite);

#endif
