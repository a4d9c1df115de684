/* Reads the facts that we understand from the YAML in a TAP stream. */
#ifndef TAP_READ_YAML_H
#define TAP_READ_YAML_H

#include "tap.h"

/* What the diagnostics of a test point say, beyond what goes straight into its case. */
typedef struct tap_facts {
    tc_str message;
    tc_str expected, actual;
    tc_location location;
    bool is_error;    /* the test never came to a verdict */
    bool cancelled;   /* by its parent */
    bool secondary;   /* it failed only because its subtests did */
    bool exited;      /* it stands for a process, whose output came before it */
    bool foreign;     /* it is not valid, or has a key that means nothing to us */
    bool informative; /* there is more than a duration, so the block is worth keeping as text */
} tap_facts;

/* Much YAML in TAP is not valid, so both read as far as they can. Strings go into `arena`. */
tap_facts tap_yaml_read_case(tc_str yaml, tc_case *test, tc_arena *arena);
void tap_yaml_read_suite(tc_str yaml, tc_suite *suite, tc_arena *arena);

/* From "file:line", "file:line:column" or a stack frame with one of those in brackets. */
tc_location tap_location_parse(tc_str text);

#endif
