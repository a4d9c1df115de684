/* Understands what `prove -v` prints around each script's stream. */
#include "prove.h"

static void judge(tap_stream *stream) {
    tc_str reason;
    tap_stream_recall(stream);
    if (tc_str_cut(tc_buf_str(&stream->loose), TC_STR("Bailout called.  Further testing stopped:"),
                   NULL, &reason)) {
        tc_str_cut(reason, TC_STR("\n"), &reason, NULL);
        tap_stream_bail_out(stream, tc_str_trim(reason));
        stream->blamed = true;
    }
    tap_stream_check(stream);
    stream->traits.judged = true;
}

void tap_prove_begin(tap_stream *stream, const tap_line *script) {
    tc_buf early = {0};
    if (tap_stream_is_between(stream)) {
        early = stream->loose;
        stream->loose = (tc_buf){0};
    }
    tap_stream_follow(stream, script);
    tc_buf_free(&stream->early);
    stream->early = early;
    stream->unclaimed = tc_buf_str(&early);
    stream->traits.scripted = true;
    tc_suite_set_name(tap_tree_suite(&stream->tree), script->name);
    if (script->directive == TAP_SKIP) {
        tap_plan_set(tap_stream_plan(stream), 0);
        tap_stream_skip_all(stream, script->reason);
        judge(stream);
    } else if (script->reason.len) {
        stream->in_loose = true;
        tap_stream_keep(stream, script->reason, true);
    }
}

static bool starts_diagnostics(tc_str comment) {
    return tc_str_starts(tc_str_trim(comment), TC_STR("Failed test "));
}

/* Takes the next line if it is a comment that goes on about the same failure. */
static bool eat_diagnostic(tc_str *text, tc_str *comment) {
    tc_str rest;
    tc_str_cut(*text, TC_STR("\n"), comment, &rest);
    *comment = tc_str_trim(*comment);
    if (!tc_str_eat(comment, TC_STR("#")) || starts_diagnostics(*comment) ||
        tc_str_starts(*comment, TC_STR(" Looks like you")))
        return false;
    tc_str_eat(comment, TC_STR(" "));
    *text = rest;
    return true;
}

/* Diagnostics come in the order of their points, and name them. */
void tap_prove_explain(tap_stream *stream, tc_str name) {
    tc_buf *heading = &stream->scratch;
    tc_str before, comment;
    heading->len = 0;
    tc_buf_append(heading, name.len ? TC_STR("Failed test '") : TC_STR("Failed test at "));
    tap_unescape(name, heading);
    if (!tc_str_cut(stream->unclaimed, tc_buf_str(heading), &before, NULL))
        return;
    tc_str_cut(tc_str_skip(stream->unclaimed, before.len), TC_STR("\n"), &comment,
               &stream->unclaimed);
    while (before.len && before.ptr[before.len - 1] != '\n')
        before.len--;
    if (tc_str_trim(before).len)
        tc_suite_write(stream->tree.suite, TC_STDOUT, before);
    stream->in_loose = false;
    do {
        tap_point_note(&stream->point, comment);
        tap_stream_keep(stream, comment, true);
    } while (eat_diagnostic(&stream->unclaimed, &comment));
}

/* "ok", which --timer follows with the times, or "skipped: why". */
static bool approves(tap_stream *stream, const tap_line *line) {
    if (!tap_plan_is_full(tap_stream_plan(stream)))
        return false;
    if (tc_str_equal(line->body, TC_STR("ok")))
        return stream->traits.scripted;
    if (tc_str_starts(line->body, TC_STR("skipped: ")))
        return stream->traits.scripted && !tap_stream_plan(stream)->count;
    return line->kind == TAP_POINT && tc_str_ends(line->body, TC_STR(" CPU)")) &&
           tc_str_cut(line->body, TC_STR(" csys = "), NULL, NULL);
}

/* Only a script that failed has its tests counted, as in "All 3 subtests passed ". */
static bool condemns(const tap_stream *stream, const tap_line *line, const tc_line *raw) {
    tc_str text = line->body;
    if (line->kind != TAP_TEXT ||
        !(stream->traits.scripted || tc_str_ends(raw->plain, TC_STR(" "))))
        return false;
    return (tc_str_starts(text, TC_STR("All ")) && tc_str_ends(text, TC_STR(" subtests passed"))) ||
           (tc_str_starts(text, TC_STR("Failed ")) && tc_str_ends(text, TC_STR(" subtests"))) ||
           tc_str_equal(text, TC_STR("No subtests run"));
}

static bool take_verdict(tap_stream *stream, const tap_line *line, const tc_line *raw) {
    bool failed = condemns(stream, line, raw);
    if (line->indent || !(failed || approves(stream, line)))
        return false;
    if (failed && !stream->trouble.len)
        tc_buf_append(&stream->trouble,
                      TC_STR("prove failed the script, as it does when a signal kills it"));
    stream->blamed |= failed;
    judge(stream);
    tap_stream_write(stream, raw);
    return true;
}

/* A run can fail with no bad verdict, as when a script skips everything and then dies. */
static bool take_result(tap_stream *stream, const tap_line *line, const tc_line *raw) {
    bool failed = tc_str_equal(line->body, TC_STR("Result: FAIL")) ||
                  tc_str_starts(line->body, TC_STR("FAILED--Further testing stopped"));
    if (!failed && !tc_str_equal(line->body, TC_STR("Result: PASS")) &&
        !tc_str_equal(line->body, TC_STR("Result: NOTESTS")))
        return false;
    if (failed && !stream->blamed) {
        tap_tree_close(&stream->tree, true); /* the last script need not be the one */
        tc_buf_append(&stream->trouble, line->body);
    }
    tap_stream_write(stream, raw);
    stream->blamed = failed;
    tap_stream_close(stream);
    return true;
}

/* On a terminal the diagnostics can overtake their point, which goes by way of prove. */
static bool take_early(tap_stream *stream, const tap_line *line, const tc_line *raw) {
    const tap_point *point = &stream->point;
    if (!stream->traits.scripted || line->kind != TAP_COMMENT ||
        stream->unclaimed.len > TAP_LOOSE_LIMIT || !raw->ended)
        stream->traits.overtaken = false;
    else if (starts_diagnostics(tc_str_skip(line->body, 1)))
        stream->traits.overtaken = !point->test || point->ok || point->comments.len;
    if (!stream->traits.overtaken)
        return false;
    size_t claimed = stream->early.len - stream->unclaimed.len;
    tc_buf_append(&stream->early, raw->text);
    tc_buf_append(&stream->early, TC_STR("\n"));
    stream->unclaimed = tc_str_skip(tc_buf_str(&stream->early), claimed);
    return true;
}

bool tap_prove_take(tap_stream *stream, const tap_line *line, const tc_line *raw) {
    if (!stream->traits.judged)
        return stream->traits.begun &&
               (take_early(stream, line, raw) || take_verdict(stream, line, raw));
    if (stream->loose.len || !tc_str_starts(raw->plain, TC_STR("\t(")))
        return take_result(stream, line, raw);
    tap_stream_write(stream, raw); /* the verdict goes on: "(less 1 skipped subtest: 2 okay)" */
    return true;
}
