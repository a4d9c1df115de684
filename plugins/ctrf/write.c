/* Writes a CTRF report: the summary first, then one test a line. */
#include "common/json.h"
#include "ctrf.h"

/* Consumers put a trace on a page, and read each item of `stdout` whole. */
#define STRING_LIMIT ((size_t)64 << 10)

/* JSON that waits for the summary. */
typedef struct part {
    tc_sink *spool;
    json_writer *json;
} part;

typedef struct writer {
    part environment, suites, tests;
    json_writer *report;
    uint64_t flaky;
} writer;

/* Output on its way into an array of lines. */
typedef struct lines {
    json_writer *json;
    size_t room; /* in the open string; 0 if none is open */
} lines;

/* The values of one key, in order. */
typedef struct label {
    tc_str value;
    struct label *next, *last;
} label;

static const char *const status_names[] = {
    [TC_PASS] = "passed", [TC_FAIL] = "failed", [TC_ERROR] = "failed", [TC_SKIP] = "skipped"};

static int64_t milliseconds(tc_time time) {
    return time == TC_UNSET ? 0 : (time / (TC_MILLISECOND / 2) + 1) / 2;
}

static void end_line(lines *l) {
    if (l->room > 0)
        json_close_string(l->json);
    l->room = 0;
}

static void write_lines(void *context, tc_str chunk) {
    lines *l = context;
    while (chunk.len > 0) {
        if (l->room == 0) {
            json_open_string(l->json, NULL);
            l->room = STRING_LIMIT;
        }
        tc_str piece;
        bool ended = tc_str_cut(tc_str_clip(chunk, l->room - 1), TC_STR("\n"), &piece, NULL);
        json_append_string(l->json, piece);
        l->room -= piece.len;
        chunk = tc_str_skip(chunk, piece.len + ended);
        if (ended || chunk.len > 0)
            end_line(l);
    }
}

static void put_lines(json_writer *json, const char *key, tc_text text) {
    if (tc_text_size(text) == 0)
        return;
    lines l = {json, 0};
    json_open_array(json, key);
    tc_text_read(text, TC_PLAIN, write_lines, &l);
    end_line(&l);
    json_close_array(json);
}

/* Consumers show a failure's trace and seldom its output, which is all that a Go test has. */
static void put_output(json_writer *json, tc_status status, tc_text detail, tc_text out,
                       tc_text err) {
    bool out_is_trace =
        tc_status_is_failure(status) && tc_text_size(detail) == 0 && tc_text_size(out) > 0;
    if (out_is_trace)
        json_put_text(json, "trace", tc_text_limit(out, STRING_LIMIT), TC_PLAIN);
    else if (tc_text_size(detail) > 0)
        json_put_text(json, "trace", detail, TC_PLAIN);
    if (!out_is_trace || tc_text_size(out) > STRING_LIMIT)
        put_lines(json, "stdout", out);
    put_lines(json, "stderr", err);
}

static void group_labels(tc_map *by_key, tc_arena *arena, const tc_property *property) {
    for (; property; property = property->next) {
        label *first = tc_map_get(by_key, property->key);
        label *added = tc_arena_alloc(arena, sizeof *added);
        if (!added)
            return;
        *added = (label){property->value, NULL, added};
        if (first)
            first->last = first->last->next = added;
        else
            tc_map_put(by_key, property->key, added);
    }
}

/* An object of strings, with an array for a key that repeats. */
static void put_labels(json_writer *json, const char *key, const tc_property *property) {
    if (!property)
        return;
    tc_map by_key = {0};
    tc_arena arena = {0};
    group_labels(&by_key, &arena, property);
    json_open_object(json, key);
    for (; property; property = property->next) {
        const label *first = tc_map_get(&by_key, property->key);
        if (!first)
            continue;
        tc_map_put(&by_key, property->key, NULL);
        json_put_key(json, property->key);
        if (first->next)
            json_open_array(json, NULL);
        for (const label *item = first; item; item = item->next)
            json_put_string(json, NULL, item->value);
        if (first->next)
            json_close_array(json);
    }
    json_close_object(json);
    tc_map_free(&by_key);
    tc_arena_free(&arena);
}

static void put_result(json_writer *json, const tc_attempt *attempt) {
    tc_time start = tc_attempt_start(attempt);
    int64_t duration = milliseconds(tc_attempt_duration(attempt));
    json_put_string(json, "status", tc_str_from(status_names[tc_attempt_status(attempt)]));
    json_put_int(json, "duration", duration);
    if (start != TC_UNSET) {
        json_put_int(json, "start", milliseconds(start));
        json_put_int(json, "stop", milliseconds(start) + duration);
    }
    json_put_nonempty(json, "message", tc_attempt_message(attempt));
    if (tc_attempt_location(attempt).line > 0)
        json_put_int(json, "line", tc_attempt_location(attempt).line);
}

/* The test itself stands for the deciding attempt, whose number is missing here. */
static void put_retries(json_writer *json, const tc_case *test) {
    if (tc_case_attempt_count(test) == 1)
        return;
    json_put_int(json, "retries", (int64_t)tc_case_attempt_count(test) - 1);
    json_open_array(json, "retryAttempts");
    int64_t number = 0;
    for (const tc_attempt *at = tc_case_first_attempt(test); at; at = tc_attempt_next(at)) {
        number++;
        if (at == tc_case_deciding_attempt(test))
            continue;
        json_open_object(json, NULL);
        json_put_int(json, "attempt", number);
        put_result(json, at);
        put_output(json, tc_attempt_status(at), tc_attempt_text(at, TC_DETAIL),
                   tc_attempt_text(at, TC_STDOUT), tc_attempt_text(at, TC_STDERR));
        json_close_object(json);
    }
    json_close_array(json);
}

static void put_extra(json_writer *json, const tc_case *test) {
    const tc_sample *sample = tc_case_samples(test);
    unsigned flags = tc_case_flags(test) & CTRF_CASE_FLAGS;
    if (!sample && !flags && tc_case_class(test).len == 0)
        return;
    json_open_object(json, "extra");
    json_put_nonempty(json, "className", tc_case_class(test));
    flags_put_json(json, case_flag_names, flags);
    if (sample) {
        json_open_object(json, "metrics");
        double median = 0;
        for (const tc_metric *metric = sample->metrics; metric; metric = metric->next) {
            tc_case_median(test, metric->unit, &median);
            json_put_key(json, metric->unit);
            json_put_number(json, NULL, median);
        }
        json_close_object(json);
    }
    json_close_object(json);
}

/* Starts an item of the part's array, on a line of its own. */
static json_writer *open_item(const part *p) {
    json_put_newline(p->json);
    json_open_object(p->json, NULL);
    return p->json;
}

static void write_test(writer *w, const tc_suite *suite, const tc_case *test) {
    const unsigned owners = TC_OWN | TC_INHERITED;
    tc_status status = tc_case_status(test);
    json_writer *json = open_item(&w->tests);
    json_put_string(json, "name", tc_case_name(test).len ? tc_case_name(test) : TC_STR("unnamed"));
    json_open_array(json, "suite");
    json_put_string(json, NULL, tc_suite_name(suite));
    json_close_array(json);
    put_result(json, tc_case_deciding_attempt(test));
    if (status == TC_ERROR)
        json_put_string(json, "rawStatus", TC_STR("error"));
    /* In CTRF a test that failed in the end is not flaky. */
    if (status == TC_PASS && (tc_case_flags(test) & TC_CASE_FLAKY)) {
        json_put_bool(json, "flaky", true);
        w->flaky++;
    }
    json_put_nonempty(json, "filePath", tc_case_location(test).file);
    put_labels(json, "labels", tc_case_properties(test));
    put_output(json, status, tc_case_text(test, owners | TC_DETAIL),
               tc_case_text(test, owners | TC_STDOUT), tc_case_text(test, owners | TC_STDERR));
    put_retries(json, test);
    put_extra(json, test);
    json_close_object(json);
}

static void on_suite(void *state, tc_sink *sink, const tc_suite *suite) {
    const unsigned owners = TC_ALL_TEXT & ~TC_CHANNELS;
    writer *w = state;
    json_writer *json = open_item(&w->suites);
    json_put_string(json, "name", tc_suite_name(suite));
    if (tc_suite_start(suite) != TC_UNSET)
        json_put_int(json, "start", milliseconds(tc_suite_start(suite)));
    if (tc_suite_duration(suite) != TC_UNSET)
        json_put_int(json, "duration", milliseconds(tc_suite_duration(suite)));
    flags_put_json(json, suite_flag_names, tc_suite_flags(suite) & CTRF_SUITE_FLAGS);
    put_labels(json, "labels", tc_suite_properties(suite));
    put_lines(json, "stdout", tc_suite_text(suite, owners | TC_DETAIL | TC_STDOUT));
    put_lines(json, "stderr", tc_suite_text(suite, owners | TC_STDERR));
    json_close_object(json);
    for (const tc_case *test = tc_suite_first_result(suite); test; test = tc_case_next_result(test))
        write_test(w, suite, test);
}

/* A report has one environment: that of the first run to describe itself. */
static void on_run(void *state, tc_sink *sink, const tc_run *run) {
    const part *environment = &((writer *)state)->environment;
    const tc_property *properties = tc_run_properties(run);
    bool named = !tc_str_equal(tc_run_name(run), tc_run_origin(run));
    if (tc_sink_size(environment->spool) > 0 || (!properties && !named))
        return;
    json_open_object(environment->json, NULL);
    if (named)
        json_put_string(environment->json, "reportName", tc_run_name(run));
    for (const ctrf_field *field = ctrf_environment; field->name; field++) {
        const tc_property *found = tc_property_find(properties, tc_str_from(field->property));
        if (found)
            json_put_string(environment->json, field->name, found->value);
    }
    put_labels(environment->json, "extra", properties);
    json_close_object(environment->json);
}

static void put_summary(json_writer *json, const tc_totals *totals, uint64_t flaky) {
    int64_t start = milliseconds(totals->start);
    /* Without times in the log, consumers still take stop - start for the duration. */
    int64_t stop = totals->end == TC_UNSET ? start + milliseconds(totals->duration)
                                           : milliseconds(totals->end);
    json_open_object(json, "summary");
    json_put_int(json, "tests", (int64_t)totals->cases);
    json_put_int(json, "passed", (int64_t)totals->passed);
    json_put_int(json, "failed", (int64_t)(totals->failed + totals->errors));
    json_put_int(json, "skipped", (int64_t)totals->skipped);
    json_put_int(json, "pending", 0);
    json_put_int(json, "other", 0);
    json_put_int(json, "flaky", (int64_t)flaky);
    json_put_int(json, "suites", (int64_t)totals->suites);
    json_put_int(json, "start", start);
    json_put_int(json, "stop", stop);
    json_close_object(json);
}

static void put_array(json_writer *json, const char *key, const part *p) {
    json_put_newline(p->json);
    json_close_array(p->json);
    json_put_spool(json, key, p->spool);
}

static void on_end(void *state, tc_sink *sink, const tc_totals *totals) {
    const writer *w = state;
    json_writer *json = w->report;
    json_open_object(json, NULL);
    json_put_string(json, "reportFormat", TC_STR("CTRF"));
    json_put_string(json, "specVersion", TC_STR("0.0.0"));
    json_put_string(json, "generatedBy", TC_STR("testconv"));
    json_open_object(json, "results");
    json_open_object(json, "tool");
    json_put_string(json, "name", TC_STR("testconv"));
    json_close_object(json);
    put_summary(json, totals, w->flaky);
    if (tc_sink_size(w->environment.spool) > 0)
        json_put_spool(json, "environment", w->environment.spool);
    json_open_object(json, "extra");
    put_array(json, "suites", &w->suites);
    json_close_object(json);
    put_array(json, "tests", &w->tests);
    json_close_object(json);
    json_close_object(json);
    json_put_newline(json);
}

static part new_part(void) {
    tc_sink *spool = tc_spool_new();
    return (part){spool, json_writer_for_sink(spool)};
}

static void free_part(const part *p) {
    json_writer_free(p->json);
    tc_spool_free(p->spool);
}

static void on_begin(void *state, tc_sink *sink) {
    writer *w = state;
    *w = (writer){new_part(), new_part(), new_part(), json_writer_for_sink(sink), 0};
    json_open_array(w->suites.json, NULL);
    json_open_array(w->tests.json, NULL);
}

static void on_release(void *state) {
    const writer *w = state;
    free_part(&w->environment);
    free_part(&w->suites);
    free_part(&w->tests);
    json_writer_free(w->report);
}

const tc_writer ctrf_writer = {
    .name = "ctrf",
    .summary = "Common Test Report Format (JSON)",
    .help =
        "An error is a failed test whose rawStatus is \"error\". Suites' own times, properties\n"
        "and output are under results.extra.suites.",
    .extensions = "json",
    .state_size = sizeof(writer),
    .begin = on_begin,
    .run = on_run,
    .suite = on_suite,
    .end = on_end,
    .release = on_release,
};
