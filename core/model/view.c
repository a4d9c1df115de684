/* The model's getters. */
#include <stdlib.h>

#include "model/model.h"

const char *tc_status_name(tc_status status) {
    static const char *const names[] = {"pass", "fail", "error", "skip"};
    return names[(unsigned)status <= TC_SKIP ? status : TC_ERROR];
}

tc_str tc_run_name(const tc_run *run) { return run->name; }
tc_str tc_run_origin(const tc_run *run) { return run->origin; }
tc_time tc_run_start(const tc_run *run) { return run->start; }
const tc_property *tc_run_properties(const tc_run *run) { return run->properties.first; }

/* A reader holds NULL for what could not be allocated, and may still ask about it. */
static const tc_suite no_suite = {.start = TC_UNSET, .duration = TC_UNSET};
static const tc_case no_case = {.attempt = {.start = TC_UNSET, .duration = TC_UNSET}};
static const struct case_extra no_extra;
static const struct attempt_note no_note;

static const tc_suite *suite_of(const tc_suite *suite) { return suite ? suite : &no_suite; }
static const tc_case *case_of(const tc_case *test) { return test ? test : &no_case; }
static const struct case_extra *extra_of(const tc_case *test) {
    return test && test->extra ? test->extra : &no_extra;
}
static const struct attempt_note *note_of(const tc_attempt *attempt) {
    return attempt->note ? attempt->note : &no_note;
}

tc_str tc_suite_name(const tc_suite *suite) { return suite_of(suite)->name; }
unsigned tc_suite_flags(const tc_suite *suite) { return suite_of(suite)->flags; }
tc_time tc_suite_start(const tc_suite *suite) { return suite_of(suite)->start; }
tc_time tc_suite_duration(const tc_suite *suite) { return suite_of(suite)->duration; }
const tc_totals *tc_suite_totals(const tc_suite *suite) { return &suite_of(suite)->totals; }
const tc_case *tc_suite_first_case(const tc_suite *suite) { return suite_of(suite)->first_case; }
const tc_property *tc_suite_properties(const tc_suite *suite) {
    return suite_of(suite)->properties.first;
}

const tc_case *tc_case_parent(const tc_case *test) { return case_of(test)->parent; }
const tc_case *tc_case_first_child(const tc_case *test) { return case_of(test)->first_child; }
const tc_case *tc_case_next_sibling(const tc_case *test) { return case_of(test)->sibling; }
size_t tc_case_depth(const tc_case *test) { return case_of(test)->depth; }

const tc_case *tc_case_next(const tc_case *test) {
    if (test && test->first_child)
        return test->first_child;
    while (test && !test->sibling)
        test = test->parent;
    return test ? test->sibling : NULL;
}

bool tc_case_counts(const tc_case *test) {
    if (!tc_case_first_child(test))
        return true;
    if (tc_status_is_failure(tc_case_status(test)))
        return !test->failed_below;
    return tc_case_status(test) == TC_PASS && test->flags & TC_CASE_FLAKY && !test->shaken_below;
}

static const tc_case *result_from(const tc_case *test) {
    while (test && !tc_case_counts(test))
        test = tc_case_next(test);
    return test;
}

const tc_case *tc_suite_first_result(const tc_suite *suite) {
    return result_from(tc_suite_first_case(suite));
}
const tc_case *tc_case_next_result(const tc_case *test) { return result_from(tc_case_next(test)); }

tc_str tc_case_name(const tc_case *test) { return case_of(test)->name; }
tc_str tc_case_class(const tc_case *test) { return extra_of(test)->class_name; }
unsigned tc_case_flags(const tc_case *test) { return case_of(test)->flags; }
const tc_sample *tc_case_samples(const tc_case *test) { return extra_of(test)->first_sample; }
const tc_property *tc_case_properties(const tc_case *test) {
    return extra_of(test)->properties.first;
}

tc_str tc_case_short_name(const tc_case *test) {
    tc_str rest = tc_case_name(test);
    bool shortened = tc_case_parent(test) && tc_str_eat(&rest, test->parent->name) &&
                     (tc_str_eat(&rest, TC_STR("/")) || tc_str_eat(&rest, TC_STR(" > ")));
    return shortened && rest.len ? rest : tc_case_name(test);
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

bool tc_case_median(const tc_case *test, tc_str unit, double *median) {
    tc_buf found = {0};
    for (const tc_sample *sample = tc_case_samples(test); sample; sample = sample->next)
        for (const tc_metric *metric = sample->metrics; metric; metric = metric->next)
            if (tc_str_equal(metric->unit, unit))
                tc_buf_append(&found, tc_str_make((const char *)&metric->value, sizeof(double)));
    double *values = (double *)found.ptr;
    size_t count = found.len / sizeof *values;
    if (count) {
        qsort(values, count, sizeof *values, compare_doubles);
        *median = values[(count - 1) / 2] / 2 + values[count / 2] / 2;
    }
    tc_buf_free(&found);
    return count > 0;
}

size_t tc_case_attempt_count(const tc_case *test) { return test ? extra_of(test)->retries + 1 : 0; }
const tc_attempt *tc_case_first_attempt(const tc_case *test) { return &case_of(test)->attempt; }

const tc_attempt *tc_case_deciding_attempt(const tc_case *test) {
    const struct case_extra *extra = extra_of(test);
    return extra->deciding && test->suite->settled ? extra->deciding : case_latest(case_of(test));
}

const tc_attempt *tc_case_telling_attempt(const tc_case *test) {
    const tc_attempt *deciding = tc_case_deciding_attempt(test);
    if (!tc_status_is_failure(tc_attempt_status(deciding)))
        for (const tc_attempt *one = tc_case_first_attempt(test); one; one = tc_attempt_next(one))
            if (tc_status_is_failure(tc_attempt_status(one)))
                return one;
    return deciding;
}

tc_status tc_case_status(const tc_case *test) { return tc_case_deciding_attempt(test)->status; }
tc_time tc_case_start(const tc_case *test) { return tc_case_deciding_attempt(test)->start; }
tc_time tc_case_duration(const tc_case *test) { return tc_case_deciding_attempt(test)->duration; }
tc_str tc_case_message(const tc_case *test) {
    return tc_attempt_message(tc_case_deciding_attempt(test));
}
tc_location tc_case_location(const tc_case *test) {
    return tc_attempt_location(tc_case_deciding_attempt(test));
}

const tc_attempt *tc_attempt_next(const tc_attempt *attempt) { return attempt->next; }
tc_status tc_attempt_status(const tc_attempt *attempt) { return attempt->status; }
tc_time tc_attempt_start(const tc_attempt *attempt) { return attempt->start; }
tc_time tc_attempt_duration(const tc_attempt *attempt) { return attempt->duration; }
tc_str tc_attempt_message(const tc_attempt *attempt) { return note_of(attempt)->message; }
tc_location tc_attempt_location(const tc_attempt *attempt) { return note_of(attempt)->location; }
