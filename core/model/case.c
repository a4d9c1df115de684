/* Building cases and their attempts. */
#include <math.h>

#include "model/model.h"

/* Until it is finished an attempt is an error: a missing verdict is not a pass. */
static const tc_attempt new_attempt = {
    .start = TC_UNSET, .duration = TC_UNSET, .status = TC_ERROR, .running = true};

static void *case_alloc(tc_case *test, size_t size) {
    return tc_arena_alloc(&test->suite->arena, size);
}

static tc_str case_copy(tc_case *test, tc_str text) {
    return host_copy_line(test->suite->host, &test->suite->arena, text);
}

static struct case_extra *case_extra(tc_case *test) {
    if (test && !test->extra)
        test->extra = case_alloc(test, sizeof *test->extra);
    return test ? test->extra : NULL;
}

static void case_attach(tc_case *test, tc_case *parent) {
    tc_case **first = parent ? &parent->first_child : &test->suite->first_case;
    test->previous = *first ? (*first)->previous : test;
    *(*first ? &test->previous->sibling : first) = test;
    (*first)->previous = test;
    test->parent = parent;
    test->sibling = NULL;
    test->depth = parent ? parent->depth + 1 : 0;
}

tc_case *tc_case_add(tc_suite *suite, tc_case *parent, tc_str name) {
    if (!suite)
        return NULL;
    if (parent && parent->depth + 1 >= TC_DEPTH_LIMIT) {
        suite->host->refused(suite->host, "tests are nested deeper than the limit of 1000 levels");
        parent = NULL;
    }
    tc_case *test = tc_arena_alloc(&suite->arena, sizeof *test);
    if (!test)
        return NULL;
    test->suite = suite;
    test->attempt = new_attempt;
    case_attach(test, parent);
    tc_case_set_name(test, name);
    return test;
}

void tc_case_lift(tc_case *test, tc_case *ancestor) {
    if (!test || !ancestor || ancestor->depth + 1 >= test->depth)
        return;
    tc_case **first = &test->parent->first_child;
    (test->sibling ? test->sibling : *first)->previous = test->previous;
    *(test == *first ? first : &test->previous->sibling) = test->sibling;
    case_attach(test, ancestor);
    /* The cases below it still have their old depths, and the one after them is no deeper than it.
     */
    for (const tc_case *below = test->first_child; below && below->depth > test->depth;
         below = tc_case_next(below))
        ((tc_case *)below)->depth = below->parent->depth + 1;
}

void tc_case_set_name(tc_case *test, tc_str name) {
    if (!test)
        return;
    tc_map *index = test->suite->indexed ? &test->suite->index : NULL;
    if (index && test->name.ptr && tc_map_get(index, test->name) == test)
        tc_map_put(index, test->name, NULL);
    test->name = case_copy(test, name);
    if (index)
        tc_map_put(index, test->name, test);
}

void tc_case_set_class(tc_case *test, tc_str name) {
    if (!test || !(name.len || test->extra) || !case_extra(test))
        return;
    if (!tc_str_equal(name, test->suite->last_class))
        test->suite->last_class = case_copy(test, name);
    test->extra->class_name = test->suite->last_class;
}

void tc_case_add_flags(tc_case *test, unsigned flags) {
    if (test)
        test->flags |= flags;
}

void tc_case_add_property(tc_case *test, tc_str key, tc_str value) {
    if (case_extra(test))
        property_add(test->suite->host, &test->suite->arena, &test->extra->properties, key, value);
}

void tc_case_add_sample(tc_case *test, int64_t iterations) {
    struct case_extra *extra = case_extra(test);
    tc_sample *sample = extra ? case_alloc(test, sizeof *sample) : NULL;
    if (!sample)
        return;
    sample->iterations = iterations;
    if (extra->last_sample)
        extra->last_sample->next = sample;
    else
        extra->first_sample = sample;
    extra->last_sample = sample;
    extra->last_metric = NULL;
}

void tc_case_add_metric(tc_case *test, double value, tc_str unit) {
    if (!tc_case_samples(test))
        tc_case_add_sample(test, 1);
    struct case_extra *extra = test ? test->extra : NULL;
    tc_metric *metric =
        extra && extra->last_sample && isfinite(value) ? case_alloc(test, sizeof *metric) : NULL;
    if (!metric)
        return;
    *metric = (tc_metric){value, case_copy(test, unit), NULL};
    *(extra->last_metric ? &extra->last_metric->next : &extra->last_sample->metrics) = metric;
    extra->last_metric = metric;
}

void tc_case_set_data(tc_case *test, void *data) {
    if (test)
        test->data = data;
}

void *tc_case_data(const tc_case *test) { return test ? test->data : NULL; }

void tc_case_retry(tc_case *test) {
    tc_attempt *attempt = case_extra(test) ? case_alloc(test, sizeof *attempt) : NULL;
    if (!attempt)
        return;
    *attempt = new_attempt;
    case_latest(test)->next = attempt;
    test->extra->latest = attempt;
    test->extra->retries++;
}

void tc_case_decide(tc_case *test) {
    if (case_extra(test))
        test->extra->deciding = case_latest(test);
}

void tc_case_set_start(tc_case *test, tc_time start) {
    if (test)
        case_latest(test)->start = start;
}

void tc_case_set_duration(tc_case *test, tc_time duration) {
    if (test)
        case_latest(test)->duration = duration < 0 ? TC_UNSET : duration;
}

/* NULL if it has none and `wanted` is false. */
static struct attempt_note *attempt_note(tc_suite *suite, tc_attempt *attempt, bool wanted) {
    if (!attempt->note && wanted)
        attempt->note = tc_arena_alloc(&suite->arena, sizeof *attempt->note);
    return attempt->note;
}

void attempt_set_message(tc_suite *suite, tc_attempt *attempt, tc_str message) {
    const tc_str ellipsis = TC_STR("…");
    struct attempt_note *note = attempt_note(suite, attempt, message.len > 0);
    if (!note)
        return;
    message = tc_str_clip(tc_str_trim(message), 4 * TC_MESSAGE_LIMIT);
    message = tc_str_trim(host_copy_line(suite->host, &suite->arena, message));
    if (message.len > TC_MESSAGE_LIMIT) {
        message = tc_str_clip(message, TC_MESSAGE_LIMIT - ellipsis.len);
        memcpy((char *)message.ptr + message.len, ellipsis.ptr, ellipsis.len);
        message.len += ellipsis.len;
    }
    note->message = message;
}

void tc_case_set_message(tc_case *test, tc_str message) {
    if (test)
        attempt_set_message(test->suite, case_latest(test), message);
}

void tc_attempt_set_location(tc_suite *suite, const tc_attempt *attempt, tc_location location) {
    bool given = location.file.len || location.line > 0;
    struct attempt_note *note = suite ? attempt_note(suite, (tc_attempt *)attempt, given) : NULL;
    if (!note)
        return;
    if (!tc_str_equal(location.file, suite->last_file))
        suite->last_file = host_copy_line(suite->host, &suite->arena, location.file);
    note->location = (tc_location){suite->last_file, location.line > 0 ? location.line : 0,
                                   location.rooted && location.file.len};
}

void tc_case_set_location(tc_case *test, tc_location location) {
    if (test)
        tc_attempt_set_location(test->suite, case_latest(test), location);
}

void tc_case_write(tc_case *test, unsigned channel, tc_str text) {
    if (test)
        host_write(test->suite->host, test->suite, &case_latest(test)->texts, channel, text);
}

void tc_case_finish(tc_case *test, tc_status status) {
    if (!test)
        return;
    tc_attempt *attempt = case_latest(test);
    bool is_news =
        attempt->running || tc_status_is_failure(attempt->status) != tc_status_is_failure(status);
    attempt->status = (unsigned)status <= TC_SKIP ? status : TC_ERROR;
    attempt->running = false;
    if (is_news)
        test->suite->host->finished(test->suite->host, test->suite, test);
}

bool tc_case_is_running(const tc_case *test) { return test && case_latest(test)->running; }
