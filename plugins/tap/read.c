/* The TAP reader: acts on each line according to its kind. */
#include "detect.h"
#include "prove.h"
#include "read_yaml.h"

/* Bidding and reading each get a state of their own. */
typedef struct reader {
    tap_stream stream;
    tap_evidence evidence;
} reader;

/* Takes the comments with which producers sum up a stream. */
static bool read_summary(tc_suite *suite, tc_str comment) {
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

static void read_comment(tap_stream *in, const tap_line *line, const tc_line *raw) {
    tc_str text, comment = tc_str_trim(tc_str_skip(line->body, 1));
    in->in_loose = tap_stream_is_between(in);
    if (in->in_loose) {
        if (!in->traits.judged)
            tap_stream_watch(in, comment);
        tap_stream_keep(in, raw->text, raw->ended);
        return;
    }
    tc_str_cut(raw->text, TC_STR("#"), NULL, &text);
    if (!in->tree.ours || !tc_str_eat(&text, tc_str_skip(TC_STR(TAP_OUTPUT_PREFIX), 1)))
        tc_str_eat(&text, TC_STR(" "));
    if (!in->tree.ours) {
        if (!line->indent && tap_plan_is_full(tap_stream_plan(in)) &&
            read_summary(tap_tree_suite(&in->tree), comment))
            return;
        tap_stream_watch(in, comment);
        tap_point_note(&in->point, comment);
    }
    tap_stream_keep(in, text, raw->ended);
}

/* Tests print before their result, but indented text under a failure is its account. */
static void read_text(tap_stream *in, const tap_line *line, const tc_line *raw) {
    if (!line->body.len && !in->loose.len)
        return;
    if (!tap_stream_watch(in, line->body) && !line->indent)
        tap_stream_leave(in);
    in->in_loose = !in->point.test || in->point.ok || !line->indent || in->loose.len;
    if (!in->in_loose)
        tap_point_note(&in->point, line->body);
    tap_stream_keep(in, raw->text, raw->ended);
}

/* A name may end in " in 5ms" by chance, but not every name from the first on. */
static void take_bats_time(tap_stream *in, tap_line *line) {
    tc_time duration = tap_take_milliseconds(&line->name, TC_STR(" in "));
    if (duration == TC_UNSET && !line->ok) /* the directive may prove to be part of the name */
        duration = tap_take_milliseconds(&line->title, TC_STR(" in "));
    in->traits.untimed = duration == TC_UNSET;
    if (!in->traits.untimed)
        line->duration = duration;
}

static void read_point(tap_stream *in, tap_line *line) {
    if (!line->dashed && !in->traits.untimed)
        take_bats_time(in, line);
    in->traits.doubtful = tap_line_is_doubtful(line);
    tap_point_begin(&in->point, &in->tree, line);
    if (in->traits.begun)
        tap_stream_flush(in, in->point.test);
    if (!line->ok && line->directive == TAP_NO_DIRECTIVE && in->unclaimed.len)
        tap_prove_explain(in, line->name);
}

static void read_plan(tap_stream *in, const tap_line *line) {
    tap_tree_plan(&in->tree, line);
    if (!line->depth && !line->number && !in->tree.ours)
        tap_stream_skip_all(in, line->reason);
}

static void read_suite(tap_stream *in, const tap_line *line) {
    tap_stream_flush(in, NULL);
    /* Text before the first suite becomes part of it. */
    if (in->tree.ours || in->tree.first)
        tap_tree_close(&in->tree, true);
    in->tree.ours = true;
    tap_yaml_read_suite(line->name, tap_tree_suite(&in->tree), &in->tree.arena);
}

static void read_structure(tap_stream *in, tap_line *line) {
    tap_point_end(&in->point, &in->tree);
    if (line->kind == TAP_SCRIPT) {
        tap_prove_begin(in, line);
        return;
    }
    tap_stream_follow(in, line);
    if (line->kind == TAP_POINT)
        read_point(in, line);
    else if (line->kind == TAP_PLAN)
        read_plan(in, line);
    else if (line->kind == TAP_SUBTEST)
        tap_tree_announce(&in->tree, line);
    else if (line->kind == TAP_BAIL_OUT)
        tap_stream_bail_out(in, line->reason);
    else if (line->kind == TAP_SUITE)
        read_suite(in, line);
    else if (line->kind != TAP_VERSION)
        tap_tree_brace(&in->tree, line);
}

/* Some lines look like TAP, but not where they stand. */
static bool is_text(tap_stream *in, const tap_line *line) {
    if (line->kind == TAP_BRACE_OPEN)
        return !tap_point_is_past_block(&in->point) || line->depth != in->tree.depth ||
               in->loose.len;
    if (line->kind == TAP_BRACE_CLOSE)
        return !tap_tree_awaits_brace(&in->tree, line->depth);
    if (line->kind == TAP_SCRIPT)
        return line->unsure && !tap_stream_is_between(in);
    return line->kind == TAP_TEXT || tap_stream_is_prose(in, line);
}

static int on_bid(void *state, tc_str text) {
    return tap_detect(&((reader *)state)->evidence, text);
}

static void on_begin(void *state, tc_source *source) {
    tap_stream *in = state;
    in->tree.source = source;
    tap_tree_reserve(&in->tree, 0);
}

static void read_line(tap_stream *in, const tc_line *raw) {
    tap_line line = raw->continued ? (tap_line){0} : tap_line_parse(raw->plain);
    if (tap_point_take_yaml(&in->point, &in->tree, &line, raw) || tap_prove_take(in, &line, raw))
        return;
    if (raw->continued)
        tap_stream_keep(in, raw->text, raw->ended);
    else if (line.kind == TAP_COMMENT)
        read_comment(in, &line, raw);
    else if (is_text(in, &line))
        read_text(in, &line, raw);
    else if (line.depth >= TAP_DEPTH_LIMIT)
        tc_source_fail(in->tree.source, 0, "subtests are nested more than %d deep", TC_DEPTH_LIMIT);
    else if (tap_tree_reserve(&in->tree, line.depth))
        read_structure(in, &line);
}

static void on_line(void *state, tc_source *source, const tc_line *raw) {
    tap_stream *in = state;
    if (!in->tree.levels)
        return;
    read_line(in, raw);
    tap_stream_copy(in, raw);
}

static void on_end(void *state, tc_source *source) {
    tap_stream *in = state;
    if (!in->tree.levels)
        return;
    tc_suite_discard(in->prose);
    if (in->traits.begun || in->tree.first)
        tap_stream_end(in);
    else
        tc_source_fail(source, 0, "this is not TAP: it has no plan and no test point");
    tap_stream_close(in); /* for the text after the last stream */
}

static void on_release(void *state) { tap_stream_free(state); }

const tc_reader tap_reader = {
    .name = "tap",
    .summary = "Test Anything Protocol, versions 12 to 14",
    .help = "Each stream is a suite. A bail-out and a missing or unmet plan are errors.",
    .state_size = sizeof(reader),
    .bid = on_bid,
    .begin = on_begin,
    .line = on_line,
    .end = on_end,
    .release = on_release,
};
