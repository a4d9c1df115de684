/* What must hold for any input at all. A breach prints its reason and aborts. */
#ifndef FUZZ_TRIAL_H
#define FUZZ_TRIAL_H

#include <testconv/convert.h>

/* Each variant is one writer with some settings. */
extern const size_t trial_variant_count;

/* `target` is a reader's name, or "input" for detection, prefixes, encodings and archives. */
void trial_prepare(const char *target);
void trial_run(tc_str input, size_t variant);

#endif
