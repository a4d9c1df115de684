/* Reads the records of the lossless format back into the model. */
#include "common/json_tree.h"
#include "jsonl.h"

#include <inttypes.h>

/* A header is the first record. Pretty-printed, it names the format within this many lines. */
#define HEADER_LINES 8

typedef struct reader {
    tc_source *source;
    json_parser *parser;
    json_tree record;
    unsigned lines_offered;
    bool in_file; /* between a header and its end record */
    bool red;     /* a failure has been read since the header */
    tc_suite *suite;
    tc_case *test;    /* the latest case of the suite */
    bool has_attempt; /* it has been given its first attempt */
    size_t path_length;
    tc_case *path[TC_DEPTH_LIMIT + 1]; /* the latest case at each depth */
} reader;

static tc_time start_of(const json_value *record) {
    return tc_parse_time(json_get_text(record, "start"));
}

static tc_time duration_of(const json_value *record) {
    return tc_parse_duration(json_get_text(record, "seconds"), TC_SECOND);
}

static void close_suite(reader *r) {
    tc_suite_close(r->suite);
    r->suite = NULL;
    r->test = NULL;
    r->path_length = 0;
}

static void read_header(reader *r, const json_value *record) {
    int64_t version = json_get_int(record, "version");
    if (r->in_file)
        tc_source_fail(r->source, 0, "a new file begins, but the one before it was cut short");
    else if (version > JSONL_VERSION)
        tc_source_fail(r->source, 0,
                       "this is format version %" PRId64
                       ", and the newest known is %d: upgrade testconv",
                       version, JSONL_VERSION);
    else if (version < 1)
        tc_source_fail(r->source, 0, "the header has no format version");
    r->in_file = true;
    r->red = false;
}

static void read_run(reader *r, const json_value *record) {
    close_suite(r);
    tc_run_begin(r->source, json_get_text(record, "origin"));
    tc_run_set_name(r->source, json_get_text(record, "name"));
    tc_run_set_start(r->source, start_of(record));
    for (const json_value *p = json_get_first(record, "properties"); p; p = p->next)
        tc_run_add_property(r->source, json_get_text(p, "key"), json_get_text(p, "value"));
}

static void read_output(reader *r, const json_value *record) {
    for (const flag_name *channel = jsonl_channels; channel->name; channel++) {
        tc_str text = json_get_text(record, channel->name);
        if (r->test)
            tc_case_write(r->test, channel->flag, text);
        else
            tc_suite_write(r->suite, channel->flag, text);
    }
}

static void open_suite(reader *r, tc_str name) {
    close_suite(r);
    r->suite = tc_suite_open(r->source, name);
}

static void read_suite(reader *r, const json_value *record) {
    open_suite(r, json_get_text(record, "suite"));
    tc_suite_set_start(r->suite, start_of(record));
    tc_suite_set_duration(r->suite, duration_of(record));
    tc_suite_add_flags(r->suite, flags_from_json(suite_flag_names, record));
    for (const json_value *p = json_get_first(record, "properties"); p; p = p->next)
        tc_suite_add_property(r->suite, json_get_text(p, "key"), json_get_text(p, "value"));
    read_output(r, record);
}

static void read_result(reader *r, const json_value *record) {
    tc_case_set_start(r->test, start_of(record));
    tc_case_set_duration(r->test, duration_of(record));
    tc_case_set_message(r->test, json_get_text(record, "message"));
    tc_case_set_location(r->test,
                         (tc_location){json_get_text(record, "file"), json_get_int(record, "line"),
                                       json_get_bool(record, "rooted")});
    read_output(r, record);
    tc_str name = json_get_text(record, "status");
    for (tc_status status = TC_PASS; status <= TC_SKIP; status++) {
        if (tc_str_equal(name, tc_str_from(tc_status_name(status)))) {
            r->red |= tc_status_is_failure(status);
            tc_case_finish(r->test, status);
            return;
        }
    }
    tc_source_fail(r->source, 0, "the status \"%.*s\" is none of pass, fail, error and skip",
                   TC_ARG(tc_str_clip(name, 40)));
}

static void read_attempt(reader *r, const json_value *record) {
    if (!r->test) {
        tc_source_fail(r->source, 0, "this attempt follows no case");
        return;
    }
    if (r->has_attempt)
        tc_case_retry(r->test);
    r->has_attempt = true;
    if (json_get_bool(record, "deciding"))
        tc_case_decide(r->test);
    read_result(r, record);
}

static void read_samples(tc_case *test, const json_value *sample) {
    for (; sample; sample = sample->next) {
        tc_case_add_sample(test, json_get_int(sample, "iterations"));
        double value = 0;
        for (const json_value *m = json_get_first(sample, "metrics"); m; m = m->next)
            if (tc_parse_number(json_get_text(m, "value"), &value))
                tc_case_add_metric(test, value, json_get_text(m, "unit"));
    }
}

/* A case whose parent was filtered out of the file goes to the top. */
static tc_case *add_case(reader *r, const json_value *record) {
    uint64_t depth = (uint64_t)json_get_int(record, "depth");
    if (depth > r->path_length || depth > TC_DEPTH_LIMIT ||
        (depth > 0 &&
         !tc_str_equal(tc_case_name(r->path[depth - 1]), json_get_text(record, "parent"))))
        depth = 0;
    tc_case *parent = depth > 0 ? r->path[depth - 1] : NULL;
    r->path[depth] = tc_case_add(r->suite, parent, json_get_text(record, "test"));
    r->path_length = r->path[depth] ? depth + 1 : depth;
    return r->path[depth];
}

static void read_case(reader *r, const json_value *record) {
    tc_str suite = json_get_text(record, "suite");
    if (!r->suite || (suite.len > 0 && !tc_str_equal(suite, tc_suite_name(r->suite))))
        open_suite(r, suite);
    r->test = add_case(r, record);
    tc_case_set_class(r->test, json_get_text(record, "class"));
    tc_case_add_flags(r->test, flags_from_json(case_flag_names, record));
    for (const json_value *p = json_get_first(record, "properties"); p; p = p->next)
        tc_case_add_property(r->test, json_get_text(p, "key"), json_get_text(p, "value"));
    read_samples(r->test, json_get_first(record, "samples"));
    r->has_attempt = json_get_int(record, "attempts") <= 1;
    if (r->has_attempt)
        read_result(r, record);
}

static void read_end(reader *r, const json_value *record) {
    const json_value *totals = json_get(record, "totals");
    close_suite(r);
    r->in_file = false;
    if (!r->red && (json_get_int(totals, "failed") > 0 || json_get_int(totals, "errors") > 0))
        tc_source_fail(r->source, 0,
                       "the totals count failures that no record shows: lines are missing");
}

static const struct {
    const char *type;
    void (*read)(reader *r, const json_value *record);
} record_types[] = {
    {"case", read_case}, {"attempt", read_attempt}, {"output", read_output}, {"suite", read_suite},
    {"run", read_run},   {"header", read_header},   {"end", read_end},
};

static void read_record(reader *r, const json_value *record) {
    tc_str type = json_get_text(record, "type");
    if (!r->in_file && !tc_str_equal(type, TC_STR("header"))) {
        tc_source_fail(r->source, 0, "a header record is missing before this one");
        return;
    }
    if (type.len == 0)
        tc_source_fail(r->source, 0, "this record has no type");
    for (size_t i = 0; i < sizeof record_types / sizeof *record_types; i++)
        if (tc_str_equal(type, tc_str_from(record_types[i].type)))
            record_types[i].read(r, record);
}

static void on_token(void *state, json_token token, tc_str text, size_t depth) {
    reader *r = state;
    json_tree_add(&r->record, token, text);
    if (token == JSON_END && depth == 0) {
        read_record(r, r->record.root);
        json_tree_clear(&r->record);
    }
}

static int on_bid(void *state, tc_str line) {
    reader *r = state;
    line = tc_str_trim(line);
    if (line.len == 0)
        return TC_BID_MORE;
    if (r->lines_offered++ == 0 && line.ptr[0] != '{')
        return TC_BID_NO;
    if (tc_str_cut(line, TC_STR("\"" JSONL_FORMAT "\""), NULL, NULL))
        return TC_BID_SURE;
    return r->lines_offered < HEADER_LINES ? TC_BID_MORE : TC_BID_NO;
}

static void on_begin(void *state, tc_source *source) {
    reader *r = state;
    r->source = source;
    r->parser = json_parser_new(on_token, r);
}

static void on_line(void *state, tc_source *source, const tc_line *line) {
    json_parser_read(((reader *)state)->parser, source, line);
}

static void on_end(void *state, tc_source *source) {
    reader *r = state;
    if (!json_parser_finish(r->parser) || r->in_file)
        tc_source_fail(r->source, 0, "the file is cut short: its end record is missing");
}

static void on_release(void *state) {
    reader *r = state;
    json_parser_free(r->parser);
    json_tree_clear(&r->record);
}

const tc_reader jsonl_reader = {
    .name = "jsonl",
    .summary = "testconv's lossless format, one JSON record a line",
    .state_size = sizeof(reader),
    .bid = on_bid,
    .begin = on_begin,
    .line = on_line,
    .end = on_end,
    .release = on_release,
};
