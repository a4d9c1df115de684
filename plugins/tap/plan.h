/* Holds the test points of a stream or subtest against its plan. */
#ifndef TAP_PLAN_H
#define TAP_PLAN_H

#include "syntax.h"

/* It starts as all zeros. */
typedef struct tap_plan {
    bool given;
    bool trailing; /* it came after test points */
    int64_t expected;
    int64_t count;
    int64_t highest;  /* of the points' numbers */
    int64_t repeated; /* a number that came twice, or 0 */
    tc_buf seen;      /* a bit for each number */
} tap_plan;

void tap_plan_set(tap_plan *plan, int64_t expected);
/* `number` may be TAP_NO_NUMBER. */
void tap_plan_count(tap_plan *plan, int64_t number);
/* All the points that it promises have come. */
bool tap_plan_is_full(const tap_plan *plan);
/* Says whether the plan is missing or not met, and if so overwrites `message` with how. */
bool tap_plan_is_broken(const tap_plan *plan, tc_buf *message);
/* Leaves it all zeros. */
void tap_plan_free(tap_plan *plan);

#endif
