/* Recognises a JUnit report by its root element. */
#ifndef JUNIT_DETECT_H
#define JUNIT_DETECT_H

#include <testconv/reader.h>

/* The reader's `bid`. */
int junit_detect(void *state, tc_str head);

#endif
