/* Writes the events of `go test -json`, for results of any format. */
#include "common/json.h"
#include "write_formats.h"

/* The most output in one event, as in test2json: consumers limit the length of a line. */
#define OUTPUT_LIMIT 1024

/* Whose event it is, and when. */
typedef struct subject {
    tc_str test; /* empty for the package */
    tc_time time;
} subject;

typedef struct writer {
    json_writer *json;
    go_namer namer;
    tc_buf package;
    tc_buf line; /* output that has not filled an event yet */
    subject subject;
} writer;

static void open_event(const writer *w, const char *action) {
    json_open_object(w->json, NULL);
    json_put_time(w->json, "Time", w->subject.time);
    json_put_string(w->json, "Action", tc_str_from(action));
    json_put_string(w->json, "Package", tc_buf_str(&w->package));
    json_put_nonempty(w->json, "Test", w->subject.test);
}

static void close_event(const writer *w) {
    json_close_object(w->json);
    json_put_newline(w->json);
}

static void write_event(const writer *w, const char *action) {
    open_event(w, action);
    close_event(w);
}

/* Writes an event for each whole line in `line`, and keeps the rest. */
static void send_lines(writer *w) {
    tc_str rest = tc_buf_str(&w->line);
    for (;;) {
        tc_str piece = tc_str_clip(rest, OUTPUT_LIMIT);
        if (tc_str_cut(piece, TC_STR("\n"), &piece, NULL))
            piece.len++;
        else if (rest.len <= OUTPUT_LIMIT)
            break;
        open_event(w, "output");
        json_put_string(w->json, "Output", piece);
        close_event(w);
        rest = tc_str_skip(rest, piece.len);
    }
    if (rest.len > 0)
        memmove(w->line.ptr, rest.ptr, rest.len);
    w->line.len = rest.len;
}

static void write_output(void *state, tc_str chunk) {
    writer *w = state;
    tc_buf_append(&w->line, chunk);
    send_lines(w);
}

static void write_text(writer *w, tc_text text) {
    tc_text_read(text, TC_RAW, write_output, w);
    if (w->line.len > 0)
        write_output(w, TC_STR("\n"));
}

/* Other formats keep the reason apart. In Go it is a line of output. */
static void write_reason(writer *w, const tc_suite *suite, const tc_attempt *attempt) {
    tc_str message = tc_attempt_message(attempt);
    tc_location at = tc_attempt_location(attempt);
    if ((tc_suite_flags(suite) & TC_SUITE_GO) || message.len == 0)
        return;
    tc_buf_append(&w->line, TC_STR("    "));
    if (at.file.len > 0 && at.line > 0)
        tc_buf_printf(&w->line, "%.*s:%lld: ", TC_ARG(at.file), (long long)at.line);
    tc_buf_printf(&w->line, "%.*s\n", TC_ARG(message));
    send_lines(w);
}

static void write_attributes(const writer *w, const tc_case *test) {
    for (const tc_property *p = tc_case_properties(test); p; p = p->next) {
        if (tc_case_samples(test) && tc_str_equal(p->key, TC_STR("gomaxprocs")))
            continue;
        open_event(w, "attr");
        json_put_string(w->json, "Key", p->key);
        json_put_string(w->json, "Value", p->value);
        close_event(w);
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
    w->subject = (subject){w->namer.path[tc_case_depth(test)], tc_attempt_start(attempt)};
    write_event(w, "run");
    tc_buf_append(&w->line, TC_STR("=== RUN   "));
    tc_buf_append(&w->line, w->subject.test);
    write_output(w, TC_STR("\n"));
    write_reason(w, suite, attempt);
    write_text(w, text);
    if (attempt != tc_case_deciding_attempt(test))
        return;
    write_attributes(w, test);
    for (const tc_sample *sample = tc_case_samples(test); sample; sample = sample->next) {
        go_print_sample(&w->line, w->subject.test, test, sample);
        send_lines(w);
    }
}

static void end_attempt(writer *w, const tc_case *test, const tc_attempt *attempt) {
    tc_status status = tc_attempt_status(attempt);
    tc_time duration = tc_attempt_duration(attempt);
    w->subject =
        (subject){w->namer.path[tc_case_depth(test)], end_of(tc_attempt_start(attempt), duration)};
    go_print_result(&w->line, w->subject.test, status, duration);
    send_lines(w);
    open_event(w, tc_status_name(status == TC_ERROR ? TC_FAIL : status));
    json_put_seconds(w->json, "Elapsed", duration);
    if (status == TC_ERROR)
        json_put_bool(w->json, "Crashed", true);
    close_event(w);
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

/* A parent is left running. */
static void write_case(writer *w, const tc_suite *suite, const tc_case *test) {
    go_namer_name(&w->namer, suite, test);
    if (!tc_case_first_child(test) && repeats_keep_verdict(test)) {
        for (const tc_attempt *at = tc_case_first_attempt(test); at; at = tc_attempt_next(at)) {
            begin_attempt(w, suite, test, at, tc_attempt_text(at, TC_CHANNELS));
            end_attempt(w, test, at);
        }
        return;
    }
    const tc_attempt *deciding = tc_case_deciding_attempt(test);
    begin_attempt(w, suite, test, deciding, tc_case_text(test, TC_ALL_TEXT & ~TC_INHERITED));
    if (!tc_case_first_child(test))
        end_attempt(w, test, deciding);
}

/* Ends the parents whose last descendant is `test`. */
static void end_parents(writer *w, const tc_case *test) {
    if (tc_case_first_child(test))
        return;
    while (!tc_case_next_sibling(test) && (test = tc_case_parent(test)))
        end_attempt(w, test, tc_case_deciding_attempt(test));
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
    w->package.len = 0;
    go_print_word(&w->package, tc_suite_name(suite));
    w->subject = (subject){.time = tc_suite_start(suite)};
    write_event(w, "start");
    const tc_property *seed = tc_property_find(tc_suite_properties(suite), TC_STR("shuffle"));
    if (seed)
        tc_buf_printf(&w->line, "-test.shuffle %.*s\n", TC_ARG(seed->value));
    if (go_suite_has_samples(suite))
        go_print_configuration(&w->line, suite);
    send_lines(w);
}

static void end_package(writer *w, const tc_suite *suite, const tc_case *failure) {
    bool red = tc_totals_are_red(tc_suite_totals(suite));
    w->subject = (subject){.time = end_of(tc_suite_start(suite), tc_suite_duration(suite))};
    write_text(w, tc_suite_text(suite, TC_OWN | TC_CHANNELS));
    tc_str note = {0};
    if (failure) {
        write_reason(w, suite, tc_case_deciding_attempt(failure));
        write_text(w, tc_case_text(failure, TC_ALL_TEXT));
        tc_str name = tc_case_name(failure);
        if (tc_str_equal(name, TC_STR("[build failed]")) ||
            tc_str_equal(name, TC_STR("[setup failed]")))
            note = name;
    }
    if (note.len == 0)
        tc_buf_append(&w->line, red ? TC_STR("FAIL\n") : TC_STR("PASS\n"));
    go_print_package(&w->line, suite, note);
    send_lines(w);
    open_event(w, red ? "fail" : "pass");
    json_put_seconds(w->json, "Elapsed", tc_suite_duration(suite));
    close_event(w);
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
    ((writer *)state)->json = json_writer_for_sink(sink);
}

static void on_release(void *state) {
    writer *w = state;
    json_writer_free(w->json);
    tc_buf_free(&w->package);
    tc_buf_free(&w->line);
}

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
