/* The rules applied as a suite closes: verdicts, messages, what counts, and who inherits text. */
#include "model/model.h"

enum { MESSAGE_SEARCH_SIZE = 16 * 1024 };

static void keep_first_line(void *found, tc_str line) {
    if (!((tc_buf *)found)->len)
        tc_buf_append(found, tc_str_trim(line));
}

static void attempt_settle(tc_suite *suite, tc_attempt *attempt) {
    if (attempt->status == TC_PASS || tc_attempt_message(attempt).len)
        return;
    tc_buf message = {0};
    unsigned channels = attempt->status == TC_SKIP ? TC_DETAIL : TC_CHANNELS;
    if (attempt->running)
        tc_buf_append(&message, TC_STR("the test started and never finished"));
    else
        tc_text_scan(tc_text_limit(tc_attempt_text(attempt, channels), MESSAGE_SEARCH_SIZE),
                     keep_first_line, &message);
    if (!message.len && attempt->status != TC_SKIP)
        tc_buf_append(&message, TC_STR("the test failed and gave no reason"));
    attempt_set_message(suite, attempt, tc_buf_str(&message));
    tc_buf_free(&message);
}

static void case_settle(tc_case *test) {
    tc_attempt *first_failure = NULL, *last_pass = NULL;
    for (tc_attempt *attempt = &test->attempt; attempt; attempt = attempt->next) {
        attempt_settle(test->suite, attempt);
        if (attempt->status == TC_PASS)
            last_pass = attempt;
        else if (!first_failure && tc_status_is_failure(attempt->status))
            first_failure = attempt;
    }
    if (first_failure && last_pass)
        test->flags |= TC_CASE_FLAKY;
    if (first_failure)
        for (tc_case *above = test->parent; above && !above->shaken_below; above = above->parent)
            above->shaken_below = true;
    if (test->extra && !test->extra->deciding)
        test->extra->deciding = first_failure ? first_failure : last_pass;
    if (tc_status_is_failure(tc_case_status(test)))
        for (tc_case *above = test->parent; above && !above->failed_below; above = above->parent)
            above->failed_below = true;
}

static void result_settle(tc_case *test, tc_totals *totals) {
    uint64_t *counters[] = {[TC_PASS] = &totals->passed,
                            [TC_FAIL] = &totals->failed,
                            [TC_ERROR] = &totals->errors,
                            [TC_SKIP] = &totals->skipped};
    tc_status status = tc_case_status(test);
    ++*counters[status];
    totals->cases++;
    totals->flaky += (test->flags & TC_CASE_FLAKY) != 0;
    if (tc_status_is_failure(status))
        for (tc_case *above = test->parent; above && !above->has_heir; above = above->parent) {
            above->has_heir = true;
            test->inherits++;
        }
}

/* Of a time and a duration, or of two durations. Either may be unset. */
static tc_time time_add(tc_time a, tc_time b) {
    tc_time sum;
    if (a == TC_UNSET || b == TC_UNSET)
        return a == TC_UNSET ? b : a;
    return __builtin_add_overflow(a, b, &sum) ? INT64_MAX : sum;
}

/* Goes down to the first leaf, and adds the parents that may have text to the list at `*tail`. */
static tc_case *descend(tc_case *test, struct case_link ***tail) {
    for (; test && test->first_child; test = test->first_child) {
        struct case_link *link = test->attempt.texts || test->attempt.next
                                     ? tc_arena_alloc(&test->suite->arena, sizeof *link)
                                     : NULL;
        if (link) {
            link->test = test;
            **tail = link;
            *tail = &link->next;
        }
    }
    return test;
}

void suite_settle(tc_suite *suite) {
    suite->settled = true;
    suite->totals = (tc_totals){.suites = 1, .duration = suite->duration, .start = suite->start};
    suite->totals.end =
        suite->start == TC_UNSET ? TC_UNSET : time_add(suite->start, suite->duration);
    /* Children come first: whether a parent counts depends on them. */
    struct case_link **tail = &suite->parents_with_text;
    for (tc_case *test = descend(suite->first_case, &tail); test;
         test = test->sibling ? descend(test->sibling, &tail) : test->parent) {
        case_settle(test);
        if (tc_case_counts(test))
            result_settle(test, &suite->totals);
    }
}

void totals_add(tc_totals *sum, const tc_totals *part) {
    sum->suites += part->suites;
    sum->cases += part->cases;
    sum->passed += part->passed;
    sum->failed += part->failed;
    sum->errors += part->errors;
    sum->skipped += part->skipped;
    sum->flaky += part->flaky;
    sum->duration = time_add(sum->duration, part->duration);
    if (part->start != TC_UNSET && (sum->start == TC_UNSET || part->start < sum->start))
        sum->start = part->start;
    if (part->end > sum->end)
        sum->end = part->end;
}
