/* Finds where each stream in the input begins and ends, and gives its text to the right owner. */
#include "stream.h"

#include "explain.h"

static void write_text(tap_stream *stream, tc_case *test, tc_str text) {
    test = test ? test : tap_tree_owner(&stream->tree);
    if (test)
        tc_case_write(test, TC_STDOUT, text);
    else
        tc_suite_write(tap_tree_suite(&stream->tree), TC_STDOUT, text);
}

void tap_stream_flush(tap_stream *stream, tc_case *test) {
    if (stream->loose.len)
        write_text(stream, test, tc_buf_str(&stream->loose));
    stream->loose.len = 0;
}

static void hand_over(tap_stream *stream) {
    if (stream->trouble.len)
        tc_suite_fail(tap_tree_suite(&stream->tree), TC_STR("[script failed]"),
                      tc_buf_str(&stream->trouble));
    stream->trouble.len = 0;
    tap_tree_close(&stream->tree, true);
    stream->traits.closed = true;
}

void tap_stream_keep(tap_stream *stream, tc_str text, bool ended) {
    tc_str line_end = ended ? TC_STR("\n") : TC_STR("");
    if (!stream->in_loose) {
        write_text(stream, stream->point.test, text);
        write_text(stream, stream->point.test, line_end);
        return;
    }
    if (stream->loose.len > TAP_LOOSE_LIMIT) {
        /* After prove's verdict the text is the next script's. */
        if (stream->traits.judged && !stream->traits.closed)
            hand_over(stream);
        tap_stream_flush(stream, NULL);
    }
    tc_buf_append(&stream->loose, text);
    tc_buf_append(&stream->loose, line_end);
}

static void write_line(tc_suite *suite, const tc_line *raw) {
    tc_suite_write(suite, TC_STDOUT, raw->text);
    tc_suite_write(suite, TC_STDOUT, raw->ended ? TC_STR("\n") : TC_STR(""));
}

void tap_stream_write(tap_stream *stream, const tc_line *raw) {
    tap_stream_flush(stream, NULL);
    write_line(tap_tree_suite(&stream->tree), raw);
}

void tap_stream_copy(tap_stream *stream, const tc_line *raw) {
    if (stream->traits.begun)
        return;
    if (!stream->prose)
        stream->prose = tc_suite_open(stream->tree.source, TC_STR(""));
    write_line(stream->prose, raw);
}

void tap_stream_recall(tap_stream *stream) {
    if (!stream->unclaimed.len)
        return;
    tc_buf text = {0};
    tc_buf_append(&text, stream->unclaimed);
    tc_buf_append(&text, tc_buf_str(&stream->loose));
    tc_buf_free(&stream->loose);
    stream->loose = text;
    stream->unclaimed.len = 0;
}

/* Perl and prove say so when a script exits with an error, whatever its tests did. A package of Go
 * tests that fails after the stream must not pass for chatter either. */
bool tap_stream_watch(tap_stream *stream, tc_str text) {
    bool failed =
        tc_str_starts(text, TC_STR("Looks like your test exited with ")) ||
        tc_str_starts(text, TC_STR("Dubious, test returned ")) ||
        (tc_str_starts(text, TC_STR("FAIL\t")) && tap_plan_is_full(tap_stream_plan(stream)));
    if (failed && !stream->trouble.len)
        tc_buf_append(&stream->trouble, text);
    return failed;
}

static void add_synthetic(tap_stream *stream, tc_str name, tc_str message, tc_status status) {
    tc_case *test = tc_case_add(tap_tree_suite(&stream->tree), NULL, name);
    tc_case_add_flags(test, TC_CASE_SYNTHETIC);
    tc_case_set_message(test, message);
    tap_stream_flush(stream, test);
    tc_case_finish(test, status);
}

/* What the stream printed last is likely to say why it stopped. */
static void add_crash(tap_stream *stream, tc_str name, tc_buf *message) {
    tc_buf room = {0};
    tap_explanation found = tap_explain(tc_str_filter(tc_buf_str(&stream->loose), TC_PLAIN, &room));
    tc_buf_free(&room);
    if (found.message.len)
        tc_buf_printf(message, ": %.*s", TC_ARG(tc_buf_str(&found.message)));
    tc_buf_free(&found.message);
    add_synthetic(stream, name, tc_buf_str(message), TC_ERROR);
    tc_suite_add_flags(stream->tree.suite, TC_SUITE_CRASHED);
}

void tap_stream_skip_all(tap_stream *stream, tc_str reason) {
    add_synthetic(stream, TC_STR("[all skipped]"), reason, TC_SKIP);
}

void tap_stream_bail_out(tap_stream *stream, tc_str reason) {
    /* Each level above a subtest repeats its bail-out. */
    if (stream->traits.bailed)
        return;
    stream->traits.bailed = true;
    stream->scratch.len = 0;
    tap_unescape(reason.len ? reason : TC_STR("bailed out"), &stream->scratch);
    add_crash(stream, TC_STR("[bail out]"), &stream->scratch);
}

void tap_stream_check(tap_stream *stream) {
    const tap_plan *plan = tap_stream_plan(stream);
    tap_point_end(&stream->point, &stream->tree);
    tap_tree_unwind(&stream->tree);
    tap_stream_recall(stream);
    if (!stream->traits.bailed && tap_plan_is_broken(plan, &stream->scratch))
        add_crash(stream, plan->given ? TC_STR("[plan not met]") : TC_STR("[no plan]"),
                  &stream->scratch);
    tap_stream_flush(stream, NULL);
}

void tap_stream_close(tap_stream *stream) {
    tap_stream_flush(stream, NULL);
    hand_over(stream);
}

/* prove says when its scripts are over. */
void tap_stream_leave(tap_stream *stream) {
    if (tap_stream_is_between(stream) || stream->traits.scripted || stream->tree.depth ||
        !tap_plan_is_full(tap_stream_plan(stream)))
        return;
    tap_stream_check(stream);
    tap_stream_close(stream);
}

static void reset(tap_stream *stream) {
    tap_plan_free(tap_stream_plan(stream));
    stream->traits = (struct tap_traits){0};
    stream->point.comments.len = 0;
}

void tap_stream_end(tap_stream *stream) {
    if (!stream->traits.judged && !stream->traits.closed)
        tap_stream_check(stream);
    if (!stream->traits.closed || stream->trouble.len)
        tap_stream_close(stream);
    reset(stream);
}

/* The doubtful points were prose, so the copy of the text takes the place of their suite. */
static void retract(tap_stream *stream) {
    tap_tree_close(&stream->tree, false);
    stream->tree.suite = stream->prose;
    stream->prose = NULL;
    stream->loose.len = 0;
    reset(stream);
}

bool tap_stream_is_prose(tap_stream *stream, const tap_line *line) {
    if (!tap_line_is_doubtful(line))
        return false;
    if (stream->traits.judged)
        return true;
    bool full = tap_plan_is_full(tap_stream_plan(stream));
    if (line->depth > stream->tree.depth)
        return (full || !stream->traits.begun) && !tap_tree_expects_subtest(&stream->tree);
    return full && !line->depth && !stream->traits.doubtful;
}

static bool starts_another(tap_stream *stream, const tap_line *line) {
    const tap_plan *plan = tap_stream_plan(stream);
    bool begun = stream->traits.begun;
    bool used = plan->given || plan->count || stream->tree.depth || stream->tree.ours ||
                stream->traits.bailed;
    if (plan->trailing || stream->traits.judged)
        return true;
    if (line->depth)
        return false;
    switch (line->kind) {
    case TAP_SCRIPT:
        return used || begun;
    case TAP_VERSION:
        return used;
    case TAP_PLAN:
        return plan->given || (!begun && plan->count && plan->count != line->number);
    case TAP_POINT:
        return line->number == 1 && (begun ? tap_plan_is_full(plan) : used);
    default:
        return false;
    }
}

void tap_stream_follow(tap_stream *stream, const tap_line *line) {
    if (starts_another(stream, line)) {
        if (stream->traits.begun)
            tap_stream_end(stream);
        else
            retract(stream);
    }
    stream->traits.closed = false;
    if (!stream->traits.begun && !tap_line_is_doubtful(line)) {
        stream->traits.begun = true;
        tc_suite_discard(stream->prose);
        stream->prose = NULL;
        tap_stream_flush(stream, NULL);
    }
}

void tap_stream_free(tap_stream *stream) {
    tap_tree_free(&stream->tree);
    tap_point_free(&stream->point);
    tc_buf_free(&stream->loose);
    tc_buf_free(&stream->trouble);
    tc_buf_free(&stream->early);
    tc_buf_free(&stream->scratch);
}
