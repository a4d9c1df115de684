/* Holds the test points of a stream or subtest against its plan. */
#include "plan.h"

#include <inttypes.h>

/* Numbers may come in any order. One this far ahead is not checked for repeats, so that a wild
 * number costs no memory. */
enum { LOOK_AHEAD = 1 << 16 };

void tap_plan_set(tap_plan *plan, int64_t expected) {
    plan->given = true;
    plan->trailing = plan->count > 0;
    plan->expected = expected;
}

void tap_plan_count(tap_plan *plan, int64_t number) {
    plan->count++;
    if (number > plan->highest)
        plan->highest = number;
    if (number < 1 || number > plan->count + LOOK_AHEAD)
        return;
    size_t byte = (size_t)number / 8;
    unsigned bit = 1U << number % 8;
    while (plan->seen.len <= byte)
        if (!tc_buf_append(&plan->seen, TC_STR("\0\0\0\0\0\0\0\0")))
            return;
    unsigned char *bits = (unsigned char *)plan->seen.ptr;
    if (bits[byte] & bit)
        plan->repeated = number;
    bits[byte] |= bit;
}

bool tap_plan_is_full(const tap_plan *plan) { return plan->given && plan->count >= plan->expected; }

bool tap_plan_is_broken(const tap_plan *plan, tc_buf *message) {
    message->len = 0;
    if (!plan->given)
        tc_buf_printf(message, "the stream ends with no plan, after %" PRId64 " test%s",
                      plan->count, plan->count == 1 ? "" : "s");
    else if (plan->count != plan->expected)
        tc_buf_printf(message, "planned %" PRId64 " test%s but ran %" PRId64, plan->expected,
                      plan->expected == 1 ? "" : "s", plan->count);
    else if (plan->highest > plan->expected)
        tc_buf_printf(message, "test %" PRId64 " is outside the plan 1..%" PRId64, plan->highest,
                      plan->expected);
    else if (plan->repeated)
        tc_buf_printf(message, "test %" PRId64 " is reported more than once", plan->repeated);
    return message->len > 0;
}

void tap_plan_free(tap_plan *plan) {
    tc_buf_free(&plan->seen);
    *plan = (tap_plan){0};
}
