/* Writes the whole model, one record a line. */
#include "common/json.h"
#include "jsonl.h"

/* The most output of one channel that a record holds, so that readers need little memory. */
#define TEXT_LIMIT ((size_t)64 << 10)

typedef struct writer {
    json_writer *json;
    const tc_run *run;
    const tc_suite *suite;
    const tc_case *test; /* NULL while the suite itself is written */
} writer;

/* Long output on its way into "output" records. */
typedef struct overflow {
    const writer *writer;
    const char *channel;
    size_t room; /* in the open record; 0 if none is open */
} overflow;

static void open_record(json_writer *json, const char *type) {
    json_open_object(json, NULL);
    json_put_string(json, "type", tc_str_from(type));
}

static void close_record(json_writer *json) {
    json_close_object(json);
    json_put_newline(json);
}

/* Each record says where it belongs, so that a query needs no join. */
static void open_placed_record(const writer *w, const char *type) {
    open_record(w->json, type);
    json_put_string(w->json, "origin", tc_run_origin(w->run));
    json_put_string(w->json, "suite", tc_suite_name(w->suite));
    if (w->test)
        json_put_string(w->json, "test", tc_case_name(w->test));
}

static void put_properties(json_writer *json, const tc_property *property) {
    if (!property)
        return;
    json_open_array(json, "properties");
    for (; property; property = property->next) {
        json_open_object(json, NULL);
        json_put_string(json, "key", property->key);
        json_put_string(json, "value", property->value);
        json_close_object(json);
    }
    json_close_array(json);
}

static void put_samples(json_writer *json, const tc_sample *sample) {
    if (!sample)
        return;
    json_open_array(json, "samples");
    for (; sample; sample = sample->next) {
        json_open_object(json, NULL);
        json_put_int(json, "iterations", sample->iterations);
        json_open_array(json, "metrics");
        for (const tc_metric *metric = sample->metrics; metric; metric = metric->next) {
            json_open_object(json, NULL);
            json_put_number(json, "value", metric->value);
            json_put_string(json, "unit", metric->unit);
            json_close_object(json);
        }
        json_close_array(json);
        json_close_object(json);
    }
    json_close_array(json);
}

static void put_totals(json_writer *json, const tc_totals *totals) {
    json_open_object(json, "totals");
    json_put_int(json, "cases", (int64_t)totals->cases);
    json_put_int(json, "passed", (int64_t)totals->passed);
    json_put_int(json, "failed", (int64_t)totals->failed);
    json_put_int(json, "errors", (int64_t)totals->errors);
    json_put_int(json, "skipped", (int64_t)totals->skipped);
    json_put_int(json, "flaky", (int64_t)totals->flaky);
    json_close_object(json);
}

static void close_overflow(overflow *o) {
    if (o->room > 0) {
        json_close_string(o->writer->json);
        close_record(o->writer->json);
        o->room = 0;
    }
}

static void write_overflow(void *context, tc_str chunk) {
    overflow *o = context;
    while (chunk.len > 0) {
        if (o->room == 0) {
            open_placed_record(o->writer, "output");
            json_open_string(o->writer->json, o->channel);
            o->room = TEXT_LIMIT;
        }
        tc_str piece = tc_str_clip(chunk, o->room - 1);
        json_append_string(o->writer->json, piece);
        o->room -= piece.len;
        chunk = tc_str_skip(chunk, piece.len);
        if (chunk.len > 0)
            close_overflow(o);
    }
}

static tc_text own_text(const writer *w, const tc_attempt *attempt, unsigned channel) {
    return attempt ? tc_attempt_text(attempt, channel) : tc_suite_text(w->suite, TC_OWN | channel);
}

/* Ends a record with the output of `attempt`, or for NULL with that of the suite. */
static void close_with_output(const writer *w, const tc_attempt *attempt) {
    unsigned long_channels = 0;
    for (const flag_name *channel = jsonl_channels; channel->name; channel++) {
        tc_text text = own_text(w, attempt, channel->flag);
        uint64_t size = tc_text_size(text);
        if (size >= TEXT_LIMIT)
            long_channels |= channel->flag;
        else if (size > 0)
            json_put_text(w->json, channel->name, text, TC_RAW);
    }
    close_record(w->json);
    for (const flag_name *channel = jsonl_channels; channel->name; channel++) {
        if (long_channels & channel->flag) {
            overflow o = {w, channel->name, 0};
            tc_text_read(own_text(w, attempt, channel->flag), TC_RAW, write_overflow, &o);
            close_overflow(&o);
        }
    }
}

static void put_result(json_writer *json, const tc_attempt *attempt) {
    tc_location location = tc_attempt_location(attempt);
    json_put_string(json, "status", tc_str_from(tc_status_name(tc_attempt_status(attempt))));
    json_put_time(json, "start", tc_attempt_start(attempt));
    json_put_seconds(json, "seconds", tc_attempt_duration(attempt));
    json_put_nonempty(json, "message", tc_attempt_message(attempt));
    json_put_nonempty(json, "file", location.file);
    if (location.line != 0)
        json_put_int(json, "line", location.line);
    if (location.rooted)
        json_put_bool(json, "rooted", true);
}

static void write_attempts(const writer *w) {
    const tc_attempt *deciding = tc_case_deciding_attempt(w->test);
    int64_t number = 0;
    for (const tc_attempt *at = tc_case_first_attempt(w->test); at; at = tc_attempt_next(at)) {
        open_placed_record(w, "attempt");
        json_put_int(w->json, "attempt", ++number);
        if (at == deciding)
            json_put_bool(w->json, "deciding", true);
        put_result(w->json, at);
        close_with_output(w, at);
    }
}

static void write_case(const writer *w) {
    const tc_case *test = w->test;
    open_placed_record(w, "case");
    if (tc_case_parent(test)) {
        json_put_string(w->json, "parent", tc_case_name(tc_case_parent(test)));
        json_put_int(w->json, "depth", (int64_t)tc_case_depth(test));
    }
    json_put_nonempty(w->json, "class", tc_case_class(test));
    json_put_bool(w->json, "counted", tc_case_counts(test));
    put_result(w->json, tc_case_deciding_attempt(test));
    flags_put_json(w->json, case_flag_names, tc_case_flags(test));
    put_properties(w->json, tc_case_properties(test));
    put_samples(w->json, tc_case_samples(test));
    if (tc_case_attempt_count(test) == 1) {
        close_with_output(w, tc_case_first_attempt(test));
        return;
    }
    json_put_int(w->json, "attempts", (int64_t)tc_case_attempt_count(test));
    close_record(w->json);
    write_attempts(w);
}

static void on_begin(void *state, tc_sink *sink) {
    writer *w = state;
    w->json = json_writer_for_sink(sink);
    open_record(w->json, "header");
    json_put_string(w->json, "format", TC_STR(JSONL_FORMAT));
    json_put_int(w->json, "version", JSONL_VERSION);
    close_record(w->json);
}

static void on_run(void *state, tc_sink *sink, const tc_run *run) {
    writer *w = state;
    w->run = run;
    open_record(w->json, "run");
    json_put_string(w->json, "origin", tc_run_origin(run));
    if (!tc_str_equal(tc_run_name(run), tc_run_origin(run)))
        json_put_string(w->json, "name", tc_run_name(run));
    json_put_time(w->json, "start", tc_run_start(run));
    put_properties(w->json, tc_run_properties(run));
    close_record(w->json);
}

static void on_suite(void *state, tc_sink *sink, const tc_suite *suite) {
    writer *w = state;
    w->suite = suite;
    open_placed_record(w, "suite");
    json_put_time(w->json, "start", tc_suite_start(suite));
    json_put_seconds(w->json, "seconds", tc_suite_duration(suite));
    put_totals(w->json, tc_suite_totals(suite));
    flags_put_json(w->json, suite_flag_names, tc_suite_flags(suite));
    put_properties(w->json, tc_suite_properties(suite));
    close_with_output(w, NULL);
    for (w->test = tc_suite_first_case(suite); w->test; w->test = tc_case_next(w->test))
        write_case(w);
}

static void on_end(void *state, tc_sink *sink, const tc_totals *totals) {
    writer *w = state;
    open_record(w->json, "end");
    put_totals(w->json, totals);
    close_record(w->json);
}

static void on_release(void *state) { json_writer_free(((writer *)state)->json); }

const tc_writer jsonl_writer = {
    .name = "jsonl",
    .summary = "testconv's lossless format, one JSON record a line",
    .help = "The form in which to keep results: every report can be made from it later.\n"
            "It is easy to query with jq or DuckDB, and files may be concatenated.",
    .extensions = "jsonl|ndjson",
    .state_size = sizeof(writer),
    .begin = on_begin,
    .run = on_run,
    .suite = on_suite,
    .end = on_end,
    .release = on_release,
};
