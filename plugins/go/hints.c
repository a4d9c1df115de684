/* Turns a package's JSON events into lines for the state machine, and into hints beside them. */
#include "package.h"

/* A longer line is passed on in pieces. */
enum { PARTIAL_LIMIT = 64 << 10 };

static void read_line(go_package *package, tc_str text, bool ended) {
    if (ended && tc_str_ends(text, TC_STR("\r")))
        text.len--;
    tc_line line = {.text = text,
                    .plain = text,
                    .time = TC_UNSET,
                    .ended = ended,
                    .continued = package->mid_line};
    tc_buf room = {0};
    if (text.len && memchr(text.ptr, '\x1b', text.len))
        line.plain = tc_str_filter(text, TC_PLAIN, &room);
    go_frame frame = {0};
    if (ended && !line.continued)
        go_frame_parse(line.plain, &frame);
    package->mid_line = !ended;
    package->summed_up = frame.kind == GO_FRAME_SUMMARY && tc_str_equal(frame.name, package->key);
    if (!(package->example.stage && go_example_read(package, &line, &frame)))
        go_machine_read(package, &line, &frame);
    tc_buf_free(&room);
}

void go_hints_flush(go_package *package) {
    if (package->partial.len == 0 && !package->mid_line)
        return;
    tc_str text = tc_buf_str(&package->partial);
    package->partial.len = 0;
    read_line(package, text, true);
}

/* With its markers, test2json ends unfinished output at a frame. */
static bool starts_frame(tc_str output) {
    go_frame frame;
    go_frame_parse(tc_str_trim(output), &frame);
    return frame.kind != GO_FRAME_NONE && frame.kind <= GO_FRAME_SUMMARY && output.ptr[0] != ' ';
}

static void read_output(go_package *package, tc_str output, bool is_error) {
    tc_buf *partial = &package->partial;
    if ((partial->len || package->mid_line) && starts_frame(output))
        go_hints_flush(package);
    if (is_error)
        go_test_mark_error(package, package->current, output);
    while (output.len) {
        const char *end = memchr(output.ptr, '\n', output.len);
        tc_str text = tc_str_head(output, end ? (size_t)(end - output.ptr) : output.len);
        output = tc_str_skip(output, text.len + 1);
        if (partial->len || !end) {
            tc_buf_append(partial, text);
            if (!end && partial->len < PARTIAL_LIMIT)
                return;
            text = tc_buf_str(partial);
            partial->len = 0;
        }
        read_line(package, text, end);
    }
}

/* An event's Test says what "=== NAME" would. */
static void set_speaker(go_package *package, tc_str name, bool starting) {
    if (tc_str_equal(tc_buf_str(&package->speaker), name))
        return;
    go_hints_flush(package);
    package->speaker.len = 0;
    tc_buf_append(&package->speaker, name);
    /* Of a benchmark's samples only the first has its name, and a crash's summary has none. */
    if (starting || (name.len == 0 && package->benchmarks.announced && !package->has_verdict))
        return;
    tc_case *record =
        go_name_is_benchmark(name) ? go_bench_find(package, name) : go_test_find(package, name);
    if (name.len && !package->crash.traced && !package->crash.race)
        go_crash_dismiss(package, NULL);

    package->current = record;
}

static bool is_set(const go_event *event, go_field field) {
    return tc_str_equal(event->field[field], TC_STR("true"));
}

static tc_status status_of(const go_event *event) {
    if (event->action == GO_ACTION_FAIL)
        return is_set(event, GO_CRASHED) ? TC_ERROR : TC_FAIL;
    return event->action == GO_ACTION_PASS ? TC_PASS : TC_SKIP;
}

static tc_time elapsed(const go_event *event) {
    tc_str seconds = event->field[GO_ELAPSED];
    return tc_str_equal(seconds, TC_STR("0")) ? 0 : tc_parse_duration(seconds, TC_SECOND);
}

static void end_test(go_package *package, const go_event *event) {
    tc_str name = event->field[GO_TEST];
    tc_status status = status_of(event);
    bool benchmark = go_name_is_benchmark(name);
    tc_case *record = benchmark ? go_bench_find(package, name) : go_test_find(package, name);
    if (!record)
        record = benchmark ? go_bench_reopen(package, name) : go_test_start(package, name);
    if (!record)
        return;
    go_test *test = go_test_of(record);
    /* The events for the last result lines come after a crash's report, and prove no life. */
    if (package->crash.traced && status == TC_FAIL)
        go_crash_confirm(package);
    else if (!test || !test->claimed)
        go_crash_dismiss(package, NULL);
    go_machine_unwind_test(package, record);
    if (test)
        go_test_claim(package, test, test->blamed && status == TC_FAIL ? TC_ERROR : status);
    else if (status == TC_PASS || tc_status_is_failure(tc_case_status(record)))
        return;
    tc_time duration = elapsed(event);
    if (duration != TC_UNSET)
        tc_case_set_duration(record, duration);
    go_test_finish(package, record, test ? test->claim : status);
    if (event->field[GO_MESSAGE].len)
        tc_case_set_message(record, event->field[GO_MESSAGE]);
}

static void end_package(go_package *package, const go_event *event) {
    /* Go 1.13 says "pass" for a package that fails after printing PASS. */
    if (!package->ended || !tc_status_is_failure(package->ending))
        package->ending = event->action == GO_ACTION_FAIL ? TC_FAIL : status_of(event);
    package->ended = true;
    if (elapsed(event) != TC_UNSET)
        tc_suite_set_duration(package->suite, elapsed(event));
    if (status_of(event) == TC_ERROR)
        tc_suite_add_flags(package->suite, TC_SUITE_CRASHED);
    tc_str build = event->field[GO_FAILED_BUILD];
    if (build.len) {
        package->ending = TC_ERROR;
        package->failed_build = go_builds_find(&package->session->builds, build);
    }
}

/* The event that ends a package may bear the name of its last test: before Go 1.20 after a crash,
 * and in any Go after an exit with status 0. */
static bool ends_package(const go_package *package, const go_event *event) {
    const go_test *test = go_test_of(package->current);
    return event->field[GO_TEST].len == 0 ||
           ((package->ended || package->summed_up) && !(test && test->claimed));
}

static void annotate(go_package *package, const go_event *event) {
    tc_case *record = go_test_find(package, event->field[GO_TEST]);
    if (event->action == GO_ACTION_ARTIFACTS)
        tc_case_add_property(record, TC_STR("artifacts"), event->field[GO_PATH]);
    else if (event->field[GO_TEST].len)
        tc_case_add_property(record, event->field[GO_KEY], event->field[GO_VALUE]);
    else
        tc_suite_add_property(package->suite, event->field[GO_KEY], event->field[GO_VALUE]);
}

bool go_hints_apply(go_package *package, const go_event *event) {
    tc_str name = event->field[GO_TEST];

    set_speaker(package, name, event->action == GO_ACTION_RUN);
    if (event->field[GO_OUTPUT].len)
        read_output(package, event->field[GO_OUTPUT],
                    tc_str_equal(event->field[GO_OUTPUT_TYPE], TC_STR("error")));
    if (event->action <= GO_ACTION_OUTPUT)
        return false;
    go_hints_flush(package);
    if (package->example.stage && go_example_quotes(package, event))
        return false;
    switch (event->action) {
    case GO_ACTION_START:
        package->started = true;
        package->exact = is_set(event, GO_EXACT);
        if (is_set(event, GO_FAILURES_ONLY))
            tc_suite_add_flags(package->suite, TC_SUITE_FAILURES_ONLY);
        break;
    case GO_ACTION_RUN:
        if (event->field[GO_TIME].len)
            package->time = tc_parse_time(event->field[GO_TIME]);
        if (name.len)
            go_machine_run(package, name);
        break;
    case GO_ACTION_PAUSE:
    case GO_ACTION_CONT:
        go_machine_switch(package, name, event->action == GO_ACTION_PAUSE);
        break;
    case GO_ACTION_ATTR:
    case GO_ACTION_ARTIFACTS:
        annotate(package, event);
        break;
    default:
        if (ends_package(package, event)) {
            end_package(package, event);
            return true;
        }
        end_test(package, event);
    }
    return false;
}
