/* Recognises TAP among other text. */
#ifndef TAP_DETECT_H
#define TAP_DETECT_H

#include "tap.h"

/* What has been seen so far. It starts as all zeros. */
typedef struct tap_evidence {
    bool plan;
    bool point; /* one that is unlikely to be prose */
    bool first; /* one with the number 1 */
} tap_evidence;

/* The bid, after one more line. */
int tap_detect(tap_evidence *seen, tc_str text);

#endif
