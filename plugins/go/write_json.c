/* Writes the events of `go test -json`, for results of any format. */
#include "frame.h"
#include "write_events.h"
#include "write_formats.h"

#define SEARCH_SIZE (64 << 10)

typedef struct writer {
    go_events events;
    go_namer namer;
} writer;

/* Forgets the wanted text once a line holds it. */
static void look_for(void *wanted, tc_str line) {
    if (((tc_str *)wanted)->len > 0 && tc_str_cut(line, *(tc_str *)wanted, NULL, NULL))
        *(tc_str *)wanted = (tc_str){0};
}

/* A Go test's message comes from its output or its subtests, unless something cut it off. */
static bool go_shows_reason(const tc_case *test, const tc_attempt *attempt) {
    tc_text text = tc_text_limit(tc_attempt_text(attempt, TC_CHANNELS), SEARCH_SIZE);
    bool cut_off =
        tc_attempt_status(attempt) == TC_ERROR && !(tc_case_flags(test) & TC_CASE_SYNTHETIC);
    if (!tc_case_counts(test) || (tc_text_size(text) > 0 && !cut_off))
        return true;
    tc_str wanted = tc_attempt_message(attempt);
    tc_text_scan(text, look_for, &wanted);
    return wanted.len == 0;
}

/* Other formats keep the reason apart. In Go it is a line of output. */
static void write_reason(writer *w, const tc_suite *suite, const tc_case *test,
                         const tc_attempt *attempt) {
    tc_str message = tc_attempt_message(attempt);
    tc_location at = tc_attempt_location(attempt);
    if (message.len == 0 ||
        ((tc_suite_flags(suite) & TC_SUITE_GO) && go_shows_reason(test, attempt)))
        return;
    tc_buf_append(&w->events.output, TC_STR("    "));
    if (at.file.len > 0 && at.line > 0)
        tc_buf_printf(&w->events.output, "%.*s:%lld: ", TC_ARG(at.file), (long long)at.line);
    tc_buf_printf(&w->events.output, "%.*s\n", TC_ARG(message));
}

/* What belongs to the case, and to no one attempt. */
static void write_details(writer *w, tc_str name, const tc_case *test) {
    for (const tc_property *p = tc_case_properties(test); p; p = p->next)
        if (!tc_case_samples(test) || !tc_str_equal(p->key, TC_STR("gomaxprocs")))
            go_events_send_attribute(&w->events, p->key, p->value);
    for (const tc_sample *sample = tc_case_samples(test); sample; sample = sample->next) {
        /* A result line would end a parent, so there it is indented like a line of its log. */
        if (tc_case_first_child(test))
            tc_buf_append(&w->events.output, TC_STR("    "));
        go_print_sample(&w->events.output, name, test, sample);
        go_events_send_output(&w->events);
    }
}

static tc_time end_of(tc_time start, tc_time duration) {
    tc_time end = start;
    bool known =
        start != TC_UNSET && duration != TC_UNSET && !__builtin_add_overflow(start, duration, &end);
    return known ? end : start;
}

static void begin_attempt(writer *w, const tc_suite *suite, const tc_case *test,
                          const tc_attempt *attempt, tc_text text) {
    go_events_set_time(&w->events, tc_attempt_start(attempt));
    go_events_send_run(&w->events);
    write_reason(w, suite, test, attempt);
    go_events_send_text(&w->events, text);
    if (attempt == tc_case_deciding_attempt(test))
        write_details(w, w->namer.path[tc_case_depth(test)], test);
}

static void end_attempt(writer *w, const tc_attempt *attempt) {
    tc_status status = tc_attempt_status(attempt);
    tc_time duration = tc_attempt_duration(attempt);
    go_events_set_time(&w->events, end_of(tc_attempt_start(attempt), duration));
    go_events_send_result(&w->events, status, duration, tc_attempt_message(attempt));
}

/* To Go's consumers the first failure decides, or else a pass. A test that passed on a rerun would
 * turn red, so it must not be written as repeats. */
static bool repeats_keep_verdict(const tc_case *test) {
    tc_status verdict = TC_SKIP;
    for (const tc_attempt *at = tc_case_first_attempt(test); at; at = tc_attempt_next(at))
        if (!tc_status_is_failure(verdict) && tc_attempt_status(at) != TC_SKIP)
            verdict = tc_attempt_status(at);
    return verdict == tc_case_status(test);
}

/* A parent that passed on a rerun counts, but to Go's consumers only a leaf that passes does. */
static void write_stand_in(writer *w) {
    tc_buf_append(&w->events.test, TC_STR("/[rerun]"));
    go_events_send_run(&w->events);
    go_events_send_result(&w->events, TC_PASS, TC_UNSET, (tc_str){0});
}

/* A parent is left running. Repeats of a benchmark would be taken for samples. */
static void write_case(writer *w, const tc_suite *suite, const tc_case *test) {
    tc_str name = go_namer_name(&w->namer, suite, test);
    go_events_set_test(&w->events, name);
    if (!tc_case_first_child(test) && !go_name_is_benchmark(name) && repeats_keep_verdict(test)) {
        for (const tc_attempt *at = tc_case_first_attempt(test); at; at = tc_attempt_next(at)) {
            begin_attempt(w, suite, test, at, tc_attempt_text(at, TC_CHANNELS));
            end_attempt(w, at);
        }
        return;
    }
    const tc_attempt *deciding = tc_case_deciding_attempt(test);
    begin_attempt(w, suite, test, deciding, tc_case_text(test, TC_ALL_TEXT & ~TC_INHERITED));
    if (!tc_case_first_child(test))
        end_attempt(w, deciding);
    else if (tc_case_counts(test) && tc_case_status(test) == TC_PASS)
        write_stand_in(w);
}

/* Ends the parents whose last descendant is `test`. */
static void end_parents(writer *w, const tc_case *test) {
    if (tc_case_first_child(test))
        return;
    while (!tc_case_next_sibling(test) && (test = tc_case_parent(test))) {
        go_events_set_test(&w->events, w->namer.path[tc_case_depth(test)]);
        end_attempt(w, tc_case_deciding_attempt(test));
    }
}

/* Go can say that a package failed only where none of its tests did. Otherwise this is NULL, and a
 * synthetic case is written as a test. */
static const tc_case *package_failure_of(const tc_suite *suite) {
    const tc_totals *totals = tc_suite_totals(suite);
    if (totals->failed > 0 || totals->errors != 1)
        return NULL;
    const tc_case *test = tc_suite_first_result(suite);
    while (tc_case_status(test) != TC_ERROR)
        test = tc_case_next_result(test);
    bool alone = !tc_case_parent(test) && !tc_case_first_child(test);
    return alone && (tc_case_flags(test) & TC_CASE_SYNTHETIC) ? test : NULL;
}

static void begin_package(writer *w, const tc_suite *suite) {
    go_events_set_package(&w->events, tc_suite_name(suite));
    go_events_set_time(&w->events, tc_suite_start(suite));
    go_events_send_start(&w->events, tc_suite_flags(suite) & TC_SUITE_FAILURES_ONLY);
    const tc_property *seed = tc_property_find(tc_suite_properties(suite), TC_STR("shuffle"));
    if (seed)
        tc_buf_printf(&w->events.output, "-test.shuffle %.*s\n", TC_ARG(seed->value));
    go_events_send_text(&w->events, tc_suite_text(suite, TC_OWN | TC_CHANNELS));
    if (go_suite_has_samples(suite) || tc_property_find(tc_suite_properties(suite), TC_STR("goos")))
        go_print_configuration(&w->events.output, suite);
    go_events_send_output(&w->events);
}

/* Writes why the package failed, and returns the note for its closing line. */
static tc_str write_package_failure(writer *w, const tc_suite *suite, const tc_case *failure) {
    tc_str name = tc_case_name(failure);
    bool unbuilt = tc_str_equal(name, TC_STR("[build failed]")) ||
                   tc_str_equal(name, TC_STR("[setup failed]"));
    /* As in Go, where TestMain fails after the tests' own verdict. */
    if (tc_suite_totals(suite)->cases > 1)
        tc_buf_append(&w->events.output, TC_STR("PASS\n"));
    write_reason(w, suite, failure, tc_case_deciding_attempt(failure));
    go_events_send_text(&w->events, tc_case_text(failure, TC_ALL_TEXT));
    return unbuilt ? name : (tc_str){0};
}

static void end_package(writer *w, const tc_suite *suite, const tc_case *failure) {
    bool red = tc_totals_are_red(tc_suite_totals(suite));
    tc_str note = {0};
    go_events_set_test(&w->events, (tc_str){0});
    go_events_set_time(&w->events, end_of(tc_suite_start(suite), tc_suite_duration(suite)));
    if (failure)
        note = write_package_failure(w, suite, failure);
    else
        tc_buf_append(&w->events.output, red ? TC_STR("FAIL\n") : TC_STR("PASS\n"));
    go_print_package(&w->events.output, suite, note);
    go_events_send_output(&w->events);
    tc_status if_red = tc_suite_flags(suite) & TC_SUITE_CRASHED ? TC_ERROR : TC_FAIL;
    go_events_send_result(&w->events, red ? if_red : TC_PASS, tc_suite_duration(suite),
                          (tc_str){0});
}

static void on_suite(void *state, tc_sink *sink, const tc_suite *suite) {
    writer *w = state;
    const tc_case *failure = package_failure_of(suite);
    begin_package(w, suite);
    for (const tc_case *test = tc_suite_first_case(suite); test; test = tc_case_next(test)) {
        if (test != failure) {
            write_case(w, suite, test);
            end_parents(w, test);
        }
    }
    end_package(w, suite, failure);
    go_namer_clear(&w->namer);
}

static void on_begin(void *state, tc_sink *sink) {
    go_events_start(&((writer *)state)->events, sink);
}

static void on_release(void *state) { go_events_free(&((writer *)state)->events); }

const tc_writer gojson_writer = {
    .name = "gojson",
    .summary = "The events of go test -json, for gotestsum or tparse",
    .help =
        "It stands in for `go tool test2json`, and takes results of any format. Names are made\n"
        "unique and lose their spaces, as Go's do.",
    .state_size = sizeof(writer),
    .begin = on_begin,
    .suite = on_suite,
    .release = on_release,
};
