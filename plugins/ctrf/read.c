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
    {RESULTS, SUMMARY, "summary", JSON_OBJECT, ctrf_read_summary},
    {RESULTS, ENVIRONMENT, "environment", JSON_OBJECT, ctrf_read_environment},
    {RESULTS, EXTRA, "extra", JSON_OBJECT, NULL},
    {EXTRA, SUITES, "suites", JSON_ARRAY, NULL},
    {SUITES, SUITE, "", JSON_OBJECT, ctrf_read_extra_suite},
};

/* Before reportFormat was required, these members were all that marked a report. */
enum { HAS_RESULTS = 1, HAS_TESTS = 2, HAS_TOOL_OR_SUMMARY = 4, HAS_ALL = 7, HAS_BRACE = 8 };

typedef struct reader {
    ctrf_report report;
    json_parser *parser;
    unsigned signs; /* HAS_... */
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

static void visit_value(reader *r, json_token token, size_t depth) {
    place from = r->places[depth];
    const step *next = find_step(from, tc_buf_str(&r->key), token);
    /* Go writes an empty list as null. */
    r->has_tests |= from == RESULTS && tc_str_equal(tc_buf_str(&r->key), TC_STR("tests")) &&
                    (next || token == JSON_NULL);
    r->key.len = 0;
    if (from == TESTS && !next)
        tc_source_fail(r->report.source, 0, "an item of results.tests is not an object");
    if (token == JSON_OBJECT || token == JSON_ARRAY)
        r->places[depth + 1] = next ? next->to : ELSEWHERE;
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

/* Whether the line has the member `key` with a value that starts with `opening`, or that starts on
 * the next line. A key that is quoted within a string has a backslash, and does not match. */
static bool has_member(tc_str line, const char *key, const char *opening) {
    while (tc_str_cut(line, tc_str_from(key), NULL, &line)) {
        tc_str value = tc_str_trim(line);
        if (!tc_str_eat(&value, TC_STR(":")))
            continue;
        value = tc_str_trim(value);
        if (value.len == 0 || tc_str_starts(value, tc_str_from(opening)))
            return true;
    }
    return false;
}

static int on_bid(void *state, tc_str line) {
    static const struct {
        const char *key, *opening;
        unsigned sign;
    } members[] = {
        {"\"reportFormat\"", "\"CTRF\"", HAS_ALL},
        {"\"results\"", "{", HAS_RESULTS},
        {"\"tests\"", "[", HAS_TESTS},
        {"\"tool\"", "{", HAS_TOOL_OR_SUMMARY},
        {"\"summary\"", "{", HAS_TOOL_OR_SUMMARY},
    };
    reader *r = state;
    line = tc_str_trim(line);
    if (line.len == 0)
        return TC_BID_MORE;
    if (!r->signs && line.ptr[0] != '{')
        return TC_BID_NO;
    r->signs |= HAS_BRACE;
    for (size_t i = 0; i < sizeof members / sizeof *members; i++)
        if (has_member(line, members[i].key, members[i].opening))
            r->signs |= members[i].sign;
    return (r->signs & HAS_ALL) == HAS_ALL ? TC_BID_SURE : TC_BID_MORE;
}

static void on_begin(void *state, tc_source *source) {
    reader *r = state;
    r->report.source = source;
    r->report.output = tc_spool_new();
    r->parser = json_parser_new(on_token, r);
    r->places[0] = OUTSIDE;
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
