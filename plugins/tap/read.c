/* Reads TAP: finds where each stream begins and ends, and gives every line to its owner. */
#include "detect.h"
#include "explain.h"
#include "point.h"
#include "read_yaml.h"

/* How much text waits for the test point that it leads up to. More goes to the suite. */
enum { LOOSE_LIMIT = 1 << 16 };

typedef struct stream {
    bool begun;    /* by anything but doubtful points */
    bool numbered; /* its points have numbers */
    bool untimed;  /* a point lacked the time that bats -T appends */
    bool bailed;
} stream;

typedef struct reader {
    tap_evidence evidence;
    stream stream;
    tap_tree tree;
    tap_point point;
    tc_buf loose;   /* what was printed since the last point, other than comments */
    bool in_loose;  /* the latest text went there */
    tc_buf trouble; /* a line that says that the stream's process failed */
    tc_buf scratch;
} reader;

/* With no case, the text goes to the open subtest or to the suite. */
static void write_text(reader *in, tc_case *test, tc_str text) {
    test = test ? test : tap_tree_owner(&in->tree);
    if (test)
        tc_case_write(test, TC_STDOUT, text);
    else
        tc_suite_write(tap_tree_suite(&in->tree), TC_STDOUT, text);
}

static void loose_flush(reader *in, tc_case *test) {
    if (in->loose.len)
        write_text(in, test, tc_buf_str(&in->loose));
    in->loose.len = 0;
}

static void keep_text(reader *in, tc_str text, bool ended) {
    if (!in->in_loose) {
        write_text(in, in->point.test, text);
        write_text(in, in->point.test, tc_str_head(TC_STR("\n"), ended));
        return;
    }
    if (in->loose.len > LOOSE_LIMIT)
        loose_flush(in, NULL);
    tc_buf_append(&in->loose, text);
    tc_buf_append(&in->loose, tc_str_head(TC_STR("\n"), ended));
}

static tc_case *add_synthetic(reader *in, tc_str name, tc_str message, tc_status status) {
    tc_case *test = tc_case_add(tap_tree_suite(&in->tree), NULL, name);
    tc_case_add_flags(test, TC_CASE_SYNTHETIC);
    tc_case_set_message(test, message);
    loose_flush(in, test);
    tc_case_finish(test, status);
    return test;
}

/* The stream ends early. What it printed last is likely to say why. */
static void add_crash(reader *in, tc_str name, tc_buf *message) {
    tap_explanation found = tap_explain(tc_buf_str(&in->loose));
    if (found.message.len)
        tc_buf_printf(message, ": %.*s", TC_ARG(tc_buf_str(&found.message)));
    tc_buf_free(&found.message);
    add_synthetic(in, name, tc_buf_str(message), TC_ERROR);
    tc_suite_add_flags(in->tree.suite, TC_SUITE_CRASHED);
}

static tap_plan *stream_plan(reader *in) { return &in->tree.levels[0].plan; }

static void stream_reset(reader *in, bool keep) {
    tap_tree_close(&in->tree, keep);
    tap_plan_free(stream_plan(in));
    in->stream = (stream){0};
    in->trouble.len = in->point.comments.len = 0;
}

static void stream_end(reader *in) {
    tap_plan *plan = stream_plan(in);
    tap_point_end(&in->point, &in->tree);
    tap_tree_unwind(&in->tree);
    if (!in->stream.bailed && tap_plan_is_broken(plan, &in->scratch))
        add_crash(in, plan->given ? TC_STR("[plan not met]") : TC_STR("[no plan]"), &in->scratch);
    loose_flush(in, NULL);
    if (in->trouble.len)
        tc_suite_fail(in->tree.suite, TC_STR("[script failed]"), tc_buf_str(&in->trouble));
    stream_reset(in, true);
}

/* Whether the line cannot belong to the current stream. */
static bool starts_another(reader *in, const tap_line *line) {
    const tap_plan *plan = stream_plan(in);
    bool used = plan->given || plan->count || in->tree.depth || in->tree.ours || in->stream.bailed;
    switch (line->kind) {
    case TAP_SCRIPT:
        return used || in->stream.begun;
    case TAP_VERSION:
        return !line->depth && used;
    case TAP_PLAN:
        if (line->depth)
            return plan->trailing;
        return plan->given || (!in->stream.begun && plan->count && plan->count != line->number);
    case TAP_POINT:
        return plan->trailing || (line->number == 1 && !line->depth &&
                                  (in->stream.begun ? tap_plan_is_full(plan) : used));
    default:
        return plan->trailing;
    }
}

static void stream_follow(reader *in, const tap_line *line) {
    if (starts_another(in, line)) {
        if (in->stream.begun)
            stream_end(in);
        else /* those doubtful points were prose */
            stream_reset(in, false);
    }
    if (!in->stream.begun && !tap_line_is_doubtful(line)) {
        in->stream.begun = true;
        loose_flush(in, NULL);
    }
}

/* Takes the comments with which producers sum up a stream. */
static bool read_summary(reader *in, tc_str comment) {
    tc_suite *suite = tap_tree_suite(&in->tree);
    tc_time duration = tc_str_eat(&comment, TC_STR("duration_ms "))
                           ? tc_parse_duration(comment, TC_MILLISECOND)
                           : tap_take_milliseconds(&comment, TC_STR("time="));
    if (duration != TC_UNSET) {
        tc_suite_set_duration(suite, duration);
        return true;
    }
    /* cmocka names its group so. */
    tc_str_eat(&comment, TC_STR("not "));
    if (!tc_str_eat(&comment, TC_STR("ok - ")))
        return false;
    tc_suite_set_name(suite, comment);
    return true;
}

/* Perl and prove say so when a script exits with an error, whatever its tests did. */
static void note_trouble(reader *in, tc_str text) {
    if (!in->trouble.len && (tc_str_starts(text, TC_STR("Looks like your test exited with ")) ||
                             tc_str_starts(text, TC_STR("Dubious, test returned "))))
        tc_buf_append(&in->trouble, tc_str_clip(text, LOOSE_LIMIT));
}

static void read_comment(reader *in, const tap_line *line, const tc_line *raw) {
    tc_str text;
    tc_str_cut(raw->text, TC_STR("#"), NULL, &text);
    if (!in->tree.ours || !tc_str_eat(&text, tc_str_skip(TC_STR(TAP_OUTPUT_PREFIX), 1)))
        tc_str_eat(&text, TC_STR(" "));
    if (!in->tree.ours) {
        tc_str comment = tc_str_trim(tc_str_skip(line->body, 1));
        if (!line->indent && tap_plan_is_full(stream_plan(in)) && read_summary(in, comment))
            return;
        note_trouble(in, comment);
        tap_point_note(&in->point, comment);
    }
    in->in_loose = false;
    keep_text(in, text, raw->ended);
}

/* Tests print before their result, but indented text under a failure is its account. */
static void read_text(reader *in, const tap_line *line, const tc_line *raw) {
    if (!line->body.len && !in->loose.len)
        return;
    in->in_loose = !in->point.test || in->point.ok || !line->indent || in->loose.len;
    if (!in->in_loose)
        tap_point_note(&in->point, line->body);
    if (!in->tree.ours)
        note_trouble(in, line->body);
    keep_text(in, raw->text, raw->ended);
}

static void read_point(reader *in, tap_line *line) {
    if (!line->dashed && !in->stream.untimed) {
        tc_time duration = tap_take_milliseconds(&line->name, TC_STR(" in "));
        if (duration == TC_UNSET && !line->ok) /* the directive may prove to be part of the name */
            duration = tap_take_milliseconds(&line->title, TC_STR(" in "));
        in->stream.untimed = duration == TC_UNSET;
        line->duration = in->stream.untimed ? line->duration : duration;
    }
    in->stream.numbered = line->number != TAP_NO_NUMBER;
    tap_point_begin(&in->point, &in->tree, line);
    if (in->stream.begun)
        loose_flush(in, in->point.test);
}

static void read_plan(reader *in, const tap_line *line) {
    tap_tree_plan(&in->tree, line);
    if (!line->depth && !line->number && !in->tree.ours)
        add_synthetic(in, TC_STR("[all skipped]"), line->reason, TC_SKIP);
}

/* A subtest's bail-out is repeated by each level above it. */
static void read_bail_out(reader *in, const tap_line *line) {
    if (in->stream.bailed)
        return;
    in->stream.bailed = true;
    in->scratch.len = 0;
    tap_unescape(line->reason.len ? line->reason : TC_STR("bailed out"), &in->scratch);
    add_crash(in, TC_STR("[bail out]"), &in->scratch);
}

static void read_suite(reader *in, const tap_line *line) {
    loose_flush(in, NULL);
    /* Text before the first suite becomes part of it. */
    if (in->tree.ours || in->tree.first)
        tap_tree_close(&in->tree, true);
    in->tree.ours = true;
    tap_yaml_read_suite(line->name, tap_tree_suite(&in->tree), &in->tree.arena);
}

static void read_structure(reader *in, tap_line *line) {
    tap_point_end(&in->point, &in->tree);
    if (line->kind != TAP_SUBTEST || stream_plan(in)->trailing)
        stream_follow(in, line);
    if (line->kind == TAP_POINT)
        read_point(in, line);
    else if (line->kind == TAP_PLAN)
        read_plan(in, line);
    else if (line->kind == TAP_SUBTEST)
        tap_tree_announce(&in->tree, line);
    else if (line->kind == TAP_BAIL_OUT)
        read_bail_out(in, line);
    else if (line->kind == TAP_SUITE)
        read_suite(in, line);
    else if (line->kind == TAP_SCRIPT)
        tc_suite_set_name(tap_tree_suite(&in->tree), line->name);
}

/* Some lines look like TAP, but not where they stand. */
static bool is_text(reader *in, const tap_line *line) {
    if (line->kind == TAP_BRACE_OPEN)
        return !in->point.test || !tap_tree_brace(&in->tree, line);
    if (line->kind == TAP_BRACE_CLOSE)
        return !tap_tree_brace(&in->tree, line);
    const tap_plan *plan = stream_plan(in);
    return line->kind == TAP_TEXT || (tap_line_is_doubtful(line) && tap_plan_is_full(plan) &&
                                      (in->stream.numbered || line->name.len) && !line->depth);
}

static int on_bid(void *state, tc_str text) {
    reader *in = state;
    return tap_detect(&in->evidence, text);
}

static void on_begin(void *state, tc_source *source) {
    reader *in = state;
    in->tree.source = source;
}

static void on_line(void *state, tc_source *source, const tc_line *raw) {
    reader *in = state;
    tap_line line = raw->continued ? (tap_line){0} : tap_line_parse(raw->plain);
    if (tap_point_take_yaml(&in->point, &in->tree, &line, raw))
        return;
    if (raw->continued)
        keep_text(in, raw->text, raw->ended);
    else if (line.kind == TAP_COMMENT)
        read_comment(in, &line, raw);
    else if (is_text(in, &line))
        read_text(in, &line, raw);
    else if (line.depth > TAP_DEPTH_LIMIT)
        tc_source_fail(source, 0, "subtests are nested more than %d deep", TC_DEPTH_LIMIT);
    else
        read_structure(in, &line);
}

static void on_end(void *state, tc_source *source) {
    reader *in = state;
    if (in->stream.begun || stream_plan(in)->count) {
        stream_end(in);
        return;
    }
    loose_flush(in, NULL);
    tap_tree_close(&in->tree, true);
    tc_source_fail(source, 0, "this is not TAP: it has no plan and no test point");
}

static void on_release(void *state) {
    reader *in = state;
    tap_tree_free(&in->tree);
    tap_point_free(&in->point);
    tc_buf_free(&in->loose);
    tc_buf_free(&in->trouble);
    tc_buf_free(&in->scratch);
}

const tc_reader tap_reader = {
    .name = "tap",
    .summary = "Test Anything Protocol, versions 12 to 14",
    .help =
        "Each stream is a suite. A bail-out, and a plan that is missing or not met, are errors.",
    .state_size = sizeof(reader),
    .bid = on_bid,
    .begin = on_begin,
    .line = on_line,
    .end = on_end,
    .release = on_release,
};
