/* Writes TAP: version 13 as one flat list, or version 14 with suites and parents as subtests. */
#include "write_yaml.h"

enum { MARGIN_SIZE = TAP_INDENT * TAP_DEPTH_LIMIT };

/* The test points written so far at one depth. */
typedef struct level {
    int64_t count;
    bool failed;
} level;

typedef struct writer {
    enum { VERSION_13, VERSION_14 } version;
    tc_sink *sink;
    const tc_run *run;
    size_t depth;
    level levels[TAP_DEPTH_LIMIT + 1];
    char margin[MARGIN_SIZE + sizeof TAP_OUTPUT_PREFIX]; /* spaces, then that prefix */
} writer;

static const tc_option options[] = {{"version", TC_OPTION_CHOICE, offsetof(writer, version), "13",
                                     "13 is flat; 14 has subtests, but prove 3.44 rejects it",
                                     "13|14"},
                                    {0}};

static tc_str margin_of(const writer *out) {
    size_t width = TAP_INDENT * out->depth;
    return tc_str_make(out->margin + MARGIN_SIZE - width, width);
}

static void write_start(writer *out, const char *text) {
    tc_sink_write(out->sink, margin_of(out));
    tc_sink_puts(out->sink, text);
}

static void write_escaped(tc_sink *sink, tc_str text) {
    size_t start = 0;
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] == '#' || text.ptr[i] == '\\') {
            tc_sink_write(sink, tc_str_make(text.ptr + start, i - start));
            tc_sink_write(sink, TC_STR("\\"));
            start = i;
        }
    }
    tc_sink_write(sink, tc_str_skip(text, start));
}

static void write_name(tc_sink *sink, tc_str name) {
    write_escaped(sink, name);
    if (tc_str_ends(name, TC_STR("{")))
        tc_sink_puts(sink, TAP_BRACE_GUARD);
}

static void write_last(tc_sink *sink, tc_str text) {
    write_name(sink, text);
    tc_sink_write(sink, TC_STR("\n"));
}

static void write_output(writer *out, tc_text text) {
    tc_str prefix = margin_of(out);
    prefix.len += strlen(TAP_OUTPUT_PREFIX);
    tc_sink_write_text(out->sink, text, TC_PLAIN, prefix);
}

static void write_plan(writer *out) {
    tc_digits room;
    write_start(out, "1..");
    tc_sink_write(out->sink, tc_format_int(&room, out->levels[out->depth].count));
    tc_sink_puts(out->sink, "\n");
}

static void point_begin(writer *out, bool failed) {
    tc_digits room;
    level *current = &out->levels[out->depth];
    current->failed |= failed;
    write_start(out, failed ? "not ok " : "ok ");
    tc_sink_write(out->sink, tc_format_int(&room, ++current->count));
    tc_sink_write(out->sink, TC_STR(" - "));
}

static void point_end(writer *out, const tc_case *test, tc_str name, bool skipped) {
    if (skipped) {
        tc_str reason = tc_case_message(test);
        write_name(out->sink, name);
        tc_sink_puts(out->sink, reason.len ? " # SKIP " : " # SKIP");
        write_last(out->sink, reason);
    } else {
        write_last(out->sink, name);
    }
    tap_yaml_write_case(out->sink, margin_of(out), test);
}

static void write_flat(writer *out, const tc_suite *suite) {
    for (const tc_case *test = tc_suite_first_result(suite); test;
         test = tc_case_next_result(test)) {
        tc_status status = tc_case_status(test);
        point_begin(out, tc_status_is_failure(status));
        write_escaped(out->sink, tc_suite_name(suite));
        tc_sink_write(out->sink, TC_STR(TAP_SUITE_SEPARATOR));
        point_end(out, test, tc_case_name(test), status == TC_SKIP);
        write_output(out, tc_case_text(test, TC_ALL_TEXT));
    }
}

static void subtest_open(writer *out, tc_str name) {
    write_start(out, TAP_SUBTEST_LABEL ": ");
    write_last(out->sink, name);
    out->levels[++out->depth] = (level){0};
}

/* Says whether anything in it failed. */
static bool subtest_close(writer *out) {
    write_plan(out);
    return out->levels[out->depth--].failed;
}

/* A parent fails with its children, since many consumers look at the top level only. */
static void write_tree_case(writer *out, const tc_case *test) {
    tc_status status = tc_case_status(test);
    bool failed = (tc_case_first_child(test) && subtest_close(out)) || tc_status_is_failure(status);
    point_begin(out, failed);
    point_end(out, test, tc_case_short_name(test), !failed && status == TC_SKIP);
    write_output(out, tc_case_text(test, TC_ALL_TEXT & ~TC_INHERITED));
}

static void write_tree(writer *out, const tc_suite *suite) {
    subtest_open(out, tc_suite_name(suite));
    for (const tc_case *test = tc_suite_first_case(suite); test; test = tc_case_next(test)) {
        if (tc_case_first_child(test)) {
            subtest_open(out, tc_case_short_name(test));
            continue;
        }
        /* A parent's test point follows that of its last child. */
        for (const tc_case *done = test; done; done = tc_case_parent(done)) {
            write_tree_case(out, done);
            if (tc_case_next_sibling(done))
                break;
        }
    }
    point_begin(out, subtest_close(out));
    write_last(out->sink, tc_suite_name(suite));
}

static void on_begin(void *state, tc_sink *sink) {
    writer *out = state;
    out->sink = sink;
    memset(out->margin, ' ', MARGIN_SIZE);
    memcpy(out->margin + MARGIN_SIZE, TAP_OUTPUT_PREFIX, sizeof TAP_OUTPUT_PREFIX);
    tc_sink_puts(sink, out->version == VERSION_14 ? "TAP version 14\n" : "TAP version 13\n");
}

static void on_run(void *state, tc_sink *sink, const tc_run *run) {
    writer *out = state;
    out->run = run;
}

static void on_suite(void *state, tc_sink *sink, const tc_suite *suite) {
    writer *out = state;
    /* An empty subtest would be counted as a test. */
    bool nested = out->version == VERSION_14 && tc_suite_first_case(suite);
    tap_yaml_write_suite(sink, out->run, suite);
    write_output(out, tc_suite_text(suite, nested ? TC_OWN | TC_CHANNELS : TC_ALL_TEXT));
    if (nested)
        write_tree(out, suite);
    else
        write_flat(out, suite);
}

/* The plan comes last, so a report that is cut short is red. */
static void on_end(void *state, tc_sink *sink, const tc_totals *totals) {
    if (totals->cases)
        write_plan(state);
    else
        tc_sink_puts(sink, "1..0 # SKIP no tests\n");
}

const tc_writer tap_writer = {
    .name = "tap",
    .summary = "Test Anything Protocol, version 13 or 14",
    .help = "Each test point is followed by a YAML block and by the test's output as comments.",
    .extensions = "tap",
    .options = options,
    .state_size = sizeof(writer),
    .begin = on_begin,
    .run = on_run,
    .suite = on_suite,
    .end = on_end,
};
