/* Recognises a CTRF report, and takes it apart into objects that are small enough to hold. */
#include "ctrf.h"
#include "report.h"

/* The places in a document that lead to what we read. */
typedef enum place {
    ELSEWHERE,
    OUTSIDE,
    DOCUMENT,
    RESULTS,
    TESTS,
    TEST,
    TOOL,
    SUMMARY,
    ENVIRONMENT,
    EXTRA,
    SUITES,
    SUITE
} place;

typedef void object_fn(ctrf_report *report, const json_value *object);

typedef struct step {
    place from, to;
    const char *key;
    json_token type;
    object_fn *read; /* for an object that is read whole */
} step;

static const step steps[] = {
    {TESTS, TEST, "", JSON_OBJECT, ctrf_read_test},
    {OUTSIDE, DOCUMENT, "", JSON_OBJECT, NULL},
    {DOCUMENT, RESULTS, "results", JSON_OBJECT, NULL},
    {RESULTS, TESTS, "tests", JSON_ARRAY, NULL},
    {RESULTS, TOOL, "tool", JSON_OBJECT, NULL},
    {RESULTS, SUMMARY, "summary", JSON_OBJECT, ctrf_read_summary},
    {RESULTS, ENVIRONMENT, "environment", JSON_OBJECT, ctrf_read_environment},
    {RESULTS, EXTRA, "extra", JSON_OBJECT, NULL},
    {EXTRA, SUITES, "suites", JSON_ARRAY, NULL},
    {SUITES, SUITE, "", JSON_OBJECT, ctrf_read_extra_suite},
};

typedef struct reader {
    ctrf_report report;
    json_parser *parser;
    int bid;
    bool visited[SUITE + 1]; /* by place, while bidding */
    bool has_tests;
    tc_buf key;
    place places[JSON_DEPTH_LIMIT + 1]; /* by depth: what the tokens there are inside */
    object_fn *read;                    /* set while `object` is being gathered */
    json_tree object;
    text_span *lines; /* set within one of its arrays of output */
    size_t lines_depth;
} reader;

/* Items are lines, or with some reporters writes that have their own line ends. */
static void gather_line(reader *r, tc_str text) {
    tc_sink_write(r->report.output, text);
    if (!tc_str_ends(text, TC_STR("\n")))
        tc_sink_write(r->report.output, TC_STR("\n"));
    r->lines->size = tc_sink_size(r->report.output) - r->lines->offset;
}

/* Output may be larger than memory, and may come before the name of its test. */
static void divert_output(reader *r, json_value *array, size_t depth) {
    array->data = r->lines = tc_arena_alloc(&r->object.arena, sizeof *r->lines);
    r->lines_depth = depth + 1;
    if (r->lines)
        r->lines->offset = tc_sink_size(r->report.output);
}

static void gather(reader *r, json_token token, tc_str text, size_t depth) {
    if (r->lines && depth >= r->lines_depth) {
        if (token == JSON_STRING)
            gather_line(r, text);
        return;
    }
    r->lines = NULL;
    json_value *value = json_tree_add(&r->object, token, text);
    if (value && token == JSON_ARRAY &&
        (tc_str_equal(value->key, TC_STR("stdout")) || tc_str_equal(value->key, TC_STR("stderr"))))
        divert_output(r, value, depth);
    if (r->object.depth == 0) {
        r->read(&r->report, r->object.root);
        r->read = NULL;
        json_tree_clear(&r->object);
        tc_spool_clear(r->report.output);
    }
}

static const step *find_step(place from, tc_str key, json_token type) {
    for (const step *s = steps; s < steps + sizeof steps / sizeof *steps; s++)
        if (s->from == from && s->type == type && tc_str_equal(key, tc_str_from(s->key)))
            return s;
    return NULL;
}

/* Follows a value under the latest key. NULL if it leads to nothing that we read. */
static const step *take_step(reader *r, json_token token, size_t depth) {
    const step *next = find_step(depth ? r->places[depth] : OUTSIDE, tc_buf_str(&r->key), token);
    if (token == JSON_OBJECT || token == JSON_ARRAY)
        r->places[depth + 1] = next ? next->to : ELSEWHERE;
    return next;
}

static void visit_value(reader *r, json_token token, size_t depth) {
    place from = r->places[depth];
    const step *next = take_step(r, token, depth);
    /* Go writes an empty list as null. */
    r->has_tests |= from == RESULTS && tc_str_equal(tc_buf_str(&r->key), TC_STR("tests")) &&
                    (next || token == JSON_NULL);
    r->key.len = 0;
    if (from == TESTS && !next)
        tc_source_fail(r->report.source, 0, "an item of results.tests is not an object");
    r->read = next ? next->read : NULL;
    if (r->read)
        json_tree_add(&r->object, token, (tc_str){0});
}

static void end_document(reader *r) {
    if (r->has_tests)
        ctrf_report_finish(&r->report);
    else
        tc_source_fail(r->report.source, 0, "this is no CTRF report: it has no results.tests");
    r->has_tests = false;
}

static void on_token(void *state, json_token token, tc_str text, size_t depth) {
    reader *r = state;
    if (r->read)
        gather(r, token, text, depth);
    else if (token == JSON_KEY)
        tc_buf_append(&r->key, text);
    else if (token != JSON_END)
        visit_value(r, token, depth);
    else if (depth == 0)
        end_document(r);
}

/* Before reportFormat was required, only its members marked a report. */
static void on_bid_token(void *state, json_token token, tc_str text, size_t depth) {
    reader *r = state;
    if (r->bid != TC_BID_MORE)
        return;
    if (token == JSON_KEY) {
        tc_buf_append(&r->key, text);
    } else if (token != JSON_END) {
        const step *next = take_step(r, token, depth);
        r->visited[next ? next->to : ELSEWHERE] = true;
        bool says_so = depth == 1 && tc_str_equal(tc_buf_str(&r->key), TC_STR("reportFormat")) &&
                       tc_str_equal(text, TC_STR("CTRF"));
        if (says_so || (r->visited[TESTS] && (r->visited[TOOL] || r->visited[SUMMARY])))
            r->bid = TC_BID_SURE;
        r->key.len = 0;
    } else if (depth == 0) {
        r->bid = TC_BID_NO;
    }
}

static int on_bid(void *state, tc_str line) {
    reader *r = state;
    if (!r->parser)
        r->parser = json_parser_new(on_bid_token, r);
    bool is_json = json_parser_feed(r->parser, line) && json_parser_feed(r->parser, TC_STR("\n"));
    if (r->bid != TC_BID_MORE)
        return r->bid;
    /* A report that is damaged within its tests is to be refused, not passed over. */
    if (r->visited[TESTS])
        return TC_BID_MAYBE;
    return is_json ? TC_BID_MORE : TC_BID_NO;
}

static void on_begin(void *state, tc_source *source) {
    reader *r = state;
    r->report.source = source;
    r->report.output = tc_spool_new();
    r->parser = json_parser_new(on_token, r);
}

static void on_line(void *state, tc_source *source, const tc_line *line) {
    json_parser_read(((reader *)state)->parser, source, line);
}

static void on_end(void *state, tc_source *source) {
    if (!json_parser_finish(((reader *)state)->parser))
        tc_source_fail(source, 0, "the report is cut short: its JSON is not closed");
}

static void on_release(void *state) {
    reader *r = state;
    ctrf_report_free(&r->report);
    json_parser_free(r->parser);
    json_tree_clear(&r->object);
    tc_buf_free(&r->key);
}

const tc_reader ctrf_reader = {
    .name = "ctrf",
    .summary = "Common Test Report Format (JSON)",
    .state_size = sizeof(reader),
    .bid = on_bid,
    .begin = on_begin,
    .line = on_line,
    .end = on_end,
    .release = on_release,
};
