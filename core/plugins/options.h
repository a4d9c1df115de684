/* Checking and storing the options that formats declare. */
#ifndef CORE_PLUGINS_OPTIONS_H
#define CORE_PLUGINS_OPTIONS_H

#include <testconv/convert.h>

/* The position of `word` in "a|b|c", or -1. `choices` may be NULL. */
int choice_find(const char *choices, tc_str word);
/* What is wrong with a declaration, or NULL. */
const char *option_find_flaw(const tc_option *option, size_t state_size);
/* Whether "FORMAT.KEY=VALUE" is valid. If not, a message gives the valid keys or values. */
bool option_check(const tc_context *context, const char *assignment);

#endif
