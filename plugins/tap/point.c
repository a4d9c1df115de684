/* The latest test point, which the YAML block and the comments after it amend. */
#include "point.h"

#include "explain.h"
#include "read_yaml.h"

/* How much is searched for facts. All of it is kept as text. */
enum { BLOCK_LIMIT = 1 << 20, COMMENTS_LIMIT = 1 << 16 };

static void set_reason(tap_point *point, const tap_line *line) {
    tc_buf *message = &point->scratch;
    message->len = 0;
    if (line->directive == TAP_TODO)
        tc_buf_append(message, line->reason.len ? TC_STR("TODO: ") : TC_STR("TODO"));
    tap_unescape(line->reason, message);
    tc_case_set_message(point->test, tc_buf_str(message));
}

void tap_point_begin(tap_point *point, tap_tree *tree, const tap_line *line) {
    tc_buf spare = point->earlier_comments;
    point->earlier_comments = point->comments;
    point->comments = spare;
    point->comments.len = point->title.len = point->block.len = 0;
    point->block_state = TAP_BLOCK_AHEAD;
    point->block_indent = line->indent;
    point->ok = line->ok;
    point->excused = line->directive != TAP_NO_DIRECTIVE;
    point->test = tap_tree_point(tree, line);
    if (!point->test)
        return;
    if (line->duration != TC_UNSET)
        tc_case_set_duration(point->test, line->duration);
    /* Its subtest has broken a plan. */
    point->explained = !tc_case_is_running(point->test);
    if (point->explained)
        return;
    if (!line->ok)
        tc_buf_append(&point->title, line->title);
    if (point->excused)
        set_reason(point, line);
    bool skipped = line->directive == TAP_SKIP || (point->excused && !line->ok);
    tc_case_finish(point->test, skipped ? TC_SKIP : line->ok ? TC_PASS : TC_FAIL);
}

static void set_message(tap_point *point, tc_str message) {
    if (point->explained || point->excused || !message.len)
        return;
    tc_case_set_message(point->test, message);
    point->explained = true;
}

static void explain_from(tap_point *point, tap_tree *tree, tc_str text) {
    tap_explanation found = tap_explain(text);
    /* bats has failed a test whose name only looks as if it had a directive. */
    if (found.from_bats && point->excused) {
        point->excused = false;
        tap_tree_rename(tree, tc_buf_str(&point->title));
        tc_case_finish(point->test, TC_FAIL);
    }
    set_message(point, tc_buf_str(&found.message));
    if (found.location.file.len && !tc_case_location(point->test).file.len)
        tc_case_set_location(point->test, found.location);
    tc_buf_free(&found.message);
}

static void explain_failure(tap_point *point, tap_tree *tree, const tap_facts *facts) {
    if (facts->exited) {
        tc_case_write(point->test, TC_STDOUT, tc_buf_str(&point->earlier_comments));
        explain_from(point, tree, tc_buf_str(&point->earlier_comments));
    }
    if (tc_str_starts(facts->message, TC_STR("("))) /* bats puts its whole account there */
        explain_from(point, tree, facts->message);
    set_message(point, facts->message);
    if (facts->cancelled)
        tap_tree_cancel(tree);
    else if (!facts->secondary && facts->message.len)
        tap_tree_explain_cancelled(tree, facts->message);
    if (facts->expected.len && facts->actual.len) {
        point->scratch.len = 0;
        tc_buf_printf(&point->scratch, "expected %.*s, got %.*s", TC_ARG(facts->expected),
                      TC_ARG(facts->actual));
        set_message(point, tc_buf_str(&point->scratch));
    }
}

static unsigned block_channel(const tap_point *point) { return point->ok ? TC_STDOUT : TC_DETAIL; }

static void block_read(tap_point *point, tap_tree *tree) {
    tc_str block = tc_buf_str(&point->block);
    tc_str yaml = tc_str_filter(block, TC_PLAIN, &point->scratch);
    tap_facts facts = tap_yaml_read_case(yaml, point->test, &point->arena);
    if (facts.location.file.len)
        tc_case_set_location(point->test, facts.location);
    if (point->ok || tree->ours)
        set_message(point, facts.message);
    else
        explain_failure(point, tree, &facts);
    if ((facts.is_error || facts.exited) && tc_case_status(point->test) == TC_FAIL)
        tc_case_finish(point->test, TC_ERROR);
    /* Our own blocks hold nothing that the case does not have by now. */
    if (facts.foreign || (facts.informative && !tree->ours))
        tc_case_write(point->test, block_channel(point), block);
    tc_arena_free(&point->arena);
}

static void block_close(tap_point *point, tap_tree *tree) {
    if (point->block_state == TAP_BLOCK_OPEN)
        block_read(point, tree);
    point->block_state = TAP_BLOCK_DONE;
}

static void block_add(tap_point *point, tap_tree *tree, tc_str text) {
    if (point->block_state == TAP_BLOCK_OVERFLOWED) {
        tc_case_write(point->test, block_channel(point), text);
    } else if (tc_buf_append(&point->block, text) && point->block.len > BLOCK_LIMIT) {
        block_read(point, tree);
        point->block_state = TAP_BLOCK_OVERFLOWED;
    }
}

bool tap_point_take_yaml(tap_point *point, tap_tree *tree, const tap_line *line,
                         const tc_line *raw) {
    if (!point->test || point->block_state == TAP_BLOCK_DONE)
        return false;
    if (point->block_state == TAP_BLOCK_AHEAD) {
        if (line->indent <= point->block_indent || !tc_str_equal(line->body, TC_STR("---")))
            return false;
        point->block_state = TAP_BLOCK_OPEN;
        point->block_indent = line->indent;
        return true;
    }
    if (line->indent == point->block_indent && tc_str_equal(line->body, TC_STR("..."))) {
        block_close(point, tree);
        return true;
    }
    if (!raw->continued && line->body.len && line->indent < point->block_indent)
        return false;
    tc_str text = raw->plain;
    for (size_t i = 0; i < point->block_indent && !raw->continued; i++)
        tc_str_eat(&text, TC_STR(" "));
    block_add(point, tree, text);
    if (raw->ended)
        block_add(point, tree, TC_STR("\n"));
    return true;
}

void tap_point_note(tap_point *point, tc_str comment) {
    if (point->comments.len >= COMMENTS_LIMIT)
        return;
    tc_buf_append(&point->comments, tc_str_clip(comment, COMMENTS_LIMIT));
    tc_buf_append(&point->comments, TC_STR("\n"));
}

void tap_point_end(tap_point *point, tap_tree *tree) {
    if (!point->test)
        return;
    /* Where there is a block, the comments after it tend to be about the next test. */
    if (!point->ok && point->block_state == TAP_BLOCK_AHEAD)
        explain_from(point, tree, tc_buf_str(&point->comments));
    block_close(point, tree);
    if (!point->ok) {
        point->scratch.len = 0;
        tc_buf_append(&point->scratch, point->title.len ? TC_STR("not ok: ") : TC_STR("not ok"));
        tap_unescape(tc_buf_str(&point->title), &point->scratch);
        set_message(point, tc_buf_str(&point->scratch));
    }
    point->test = NULL;
}

void tap_point_free(tap_point *point) {
    tc_buf_free(&point->title);
    tc_buf_free(&point->comments);
    tc_buf_free(&point->earlier_comments);
    tc_buf_free(&point->block);
    tc_buf_free(&point->scratch);
    tc_arena_free(&point->arena);
}
