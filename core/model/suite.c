/* Building runs and suites. */
#include "model/model.h"

tc_run *run_new(struct suite_host *host, tc_str origin) {
    tc_arena arena = {0};
    tc_run *run = tc_arena_alloc(&arena, sizeof *run);
    if (!run)
        return NULL;
    run->arena = arena;
    run->name = run->origin = host_copy_line(host, &run->arena, origin);
    run->start = TC_UNSET;
    return run;
}

void run_free(tc_run *run) {
    if (run)
        tc_arena_free(&run->arena);
}

tc_suite *suite_new(struct suite_host *host, struct store *store) {
    tc_arena arena = {0};
    tc_suite *suite = tc_arena_alloc(&arena, sizeof *suite);
    if (!suite)
        return NULL;
    *suite = (tc_suite){.arena = arena,
                        .texts = {.store = store, .arena = &suite->arena},
                        .name = TC_STR(""),
                        .start = TC_UNSET,
                        .duration = TC_UNSET,
                        .totals = TOTALS_NONE,
                        .host = host,
                        .previous = host->last};
    *(host->last ? &host->last->next : &host->first) = suite;
    host->last = suite;
    return suite;
}

void suite_detach(tc_suite *suite) {
    *(suite->previous ? &suite->previous->next : &suite->host->first) = suite->next;
    *(suite->next ? &suite->next->previous : &suite->host->last) = suite->previous;
    suite->host = NULL;
    tc_map_free(&suite->index);
    pool_seal(&suite->texts);
}

void suite_free(tc_suite *suite) {
    if (!suite)
        return;
    if (suite->host)
        suite_detach(suite);
    pool_release(&suite->texts);
    tc_arena_free(&suite->arena);
}

void tc_suite_discard(tc_suite *suite) { suite_free(suite); }

void tc_suite_set_name(tc_suite *suite, tc_str name) {
    if (suite)
        suite->name = host_copy_line(suite->host, &suite->arena, name);
}

void tc_suite_add_flags(tc_suite *suite, unsigned flags) {
    if (suite)
        suite->flags |= flags;
}

void tc_suite_set_start(tc_suite *suite, tc_time start) {
    if (suite)
        suite->start = start;
}

void tc_suite_set_duration(tc_suite *suite, tc_time duration) {
    if (suite)
        suite->duration = duration < 0 ? TC_UNSET : duration;
}

void tc_suite_add_property(tc_suite *suite, tc_str key, tc_str value) {
    if (suite)
        property_add(suite->host, &suite->arena, &suite->properties, key, value);
}

void tc_suite_set_property(tc_suite *suite, tc_str key, tc_str value) {
    tc_property *old = suite ? (tc_property *)tc_property_find(suite->properties.first, key) : NULL;
    if (!old)
        tc_suite_add_property(suite, key, value);
    else if (!tc_str_equal(old->value, value))
        old->value = host_copy_value(suite->host, &suite->arena, value);
}

void tc_suite_write(tc_suite *suite, unsigned channel, tc_str text) {
    if (suite)
        host_write(suite->host, suite, &suite->output, channel, text);
}

static bool suite_shows_failure(const tc_suite *suite) {
    for (const tc_case *test = suite->first_case; test; test = tc_case_next(test)) {
        const tc_attempt *decided = test->extra ? test->extra->deciding : NULL;
        for (const tc_attempt *attempt = &test->attempt; attempt; attempt = attempt->next)
            if (tc_status_is_failure(attempt->status) && (!decided || decided == attempt))
                return true;
    }
    return false;
}

tc_case *tc_suite_fail(tc_suite *suite, tc_str name, tc_str message) {
    tc_case *test = suite && !suite_shows_failure(suite) ? tc_case_add(suite, NULL, name) : NULL;
    if (!test)
        return NULL;
    test->attempt.texts = suite->output;
    suite->output = NULL;
    tc_case_add_flags(test, TC_CASE_SYNTHETIC);
    tc_case_set_message(test, message);
    tc_case_finish(test, TC_ERROR);
    return test;
}

tc_case *tc_suite_find(tc_suite *suite, tc_str name) {
    if (!suite)
        return NULL;
    if (!suite->indexed)
        for (const tc_case *test = suite->first_case; test; test = tc_case_next(test))
            tc_map_put(&suite->index, test->name, (tc_case *)test);
    suite->indexed = true;
    bool repaired = false;
    return tc_map_get(&suite->index, filter_line(name, &suite->host->room, &repaired));
}
