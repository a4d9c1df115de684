/* Finds what went wrong, and where, in the free-form diagnostics of a failed test. */
#ifndef TAP_EXPLAIN_H
#define TAP_EXPLAIN_H

#include "tap.h"

typedef struct tap_explanation {
    tc_buf message;       /* yours to free */
    tc_location location; /* it points into the text */
    bool from_bats;
} tap_explanation;

tap_explanation tap_explain(tc_str text);

#endif
