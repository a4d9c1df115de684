/* Finds out what went wrong from a <failure> or its kin. */
#ifndef JUNIT_READ_MESSAGE_H
#define JUNIT_READ_MESSAGE_H

#include <testconv/base.h>

/* The `message` attribute if it tells anything, or else the line of `body` that does. */
tc_str junit_message_choose(tc_str message, tc_str body, tc_str test_name);
/* Whether `body` says what `message` does, so that the message is safe without a copy. */
bool junit_message_is_in(tc_str message, tc_str body);

#endif
