/* A test may run other tests and let their output through, frames and all. Without markers, such
 * lines look like the end of a crashed package, or like parallel tests before Go 1.10. So they are
 * held, until the test shows whether it has outlived them. */
#include "package.h"

/* A longer quotation is taken at its word. */
enum { HOLD_LIMIT = 4 << 20 };

static bool is_running(go_package *package, tc_str name) {
    const go_test *test = go_test_of(go_test_find(package, name));
    return test && !test->claimed;
}

/* While a test is at work, its binary starts no other test function, and does not end. */
static bool is_doubtful(go_package *package, const go_frame *frame) {
    if (package->busy == 0 || frame->marked ||
        (package->crash.traced && frame->kind != GO_FRAME_RUN))
        return false;
    if (frame->kind == GO_FRAME_SUMMARY)
        return true;
    if (package->marked)
        return false;
    if (frame->kind == GO_FRAME_RESULT)
        return frame->level == 0 && !is_running(package, frame->name);
    return frame->kind == GO_FRAME_VERDICT ||
           (frame->kind == GO_FRAME_RUN && go_name_above(frame->name).len == 0);
}

/* Whether the frame concerns a test that was running before the held lines. */
static bool is_outer(go_quote *quote, go_package *package, const go_frame *frame) {
    if (frame->kind == GO_FRAME_NONE || frame->kind > GO_FRAME_RESULT || frame->level > 0)
        return false;
    tc_str top = go_name_top(frame->name);
    bool is_top = top.len == frame->name.len;
    if (frame->kind == GO_FRAME_RUN && is_top && !frame->marked) {
        tc_map_put(&quote->inner, tc_arena_copy(&quote->names, top), quote);
        return false;
    }
    if (!tc_map_get(&quote->inner, top))
        return is_running(package, top);
    if (frame->kind == GO_FRAME_RESULT && is_top)
        tc_map_put(&quote->inner, top, NULL);
    return false;
}

bool go_quote_keep(go_quote *quote, const tc_line *line) {
    if (quote->held.len > HOLD_LIMIT)
        return false;
    char *room = tc_buf_extend(&quote->held, sizeof *line + line->text.len + line->plain.len);
    if (!room)
        return false;
    room = mempcpy(room, line, sizeof *line);
    if (line->text.len)
        room = mempcpy(room, line->text.ptr, line->text.len);
    if (line->plain.len)
        memcpy(room, line->plain.ptr, line->plain.len);
    return true;
}

static void hold(go_quote *quote, const tc_line *line, const go_frame *frame) {
    quote->begun = quote->begun || (frame->kind == GO_FRAME_RUN && quote->held.len == 0);
    quote->events =
        quote->events && (frame->kind == GO_FRAME_NONE || frame->kind > GO_FRAME_SUMMARY);
    quote->foreign =
        quote->foreign || (quote->begun && !quote->ended && frame->kind == GO_FRAME_VERDICT);
    quote->crashed = !quote->ended && frame->kind == GO_FRAME_SUMMARY && frame->status == TC_FAIL;
    quote->ended = quote->ended || frame->kind == GO_FRAME_VERDICT ||
                   frame->kind == GO_FRAME_SUMMARY ||
                   (frame->kind == GO_FRAME_RESULT && quote->held.len == 0);
    go_quote_keep(quote, line);
}

void go_quote_begin_events(go_quote *quote, const tc_line *line) {
    quote->events = quote->foreign = quote->ended = true;
    hold(quote, line, &(go_frame){0});
}

go_doubt go_quote_offer(go_package *package, const tc_line *line, const go_frame *frame) {
    go_quote *quote = &package->quote;
    if (quote->held.len == 0 && !is_doubtful(package, frame))
        return GO_DOUBT_NONE;
    /* The go command going on to its next package must not keep a live display waiting. */
    if (quote->held.len > HOLD_LIMIT ||
        (quote->crashed && (frame->kind == GO_FRAME_RUN || frame->kind == GO_FRAME_SUMMARY)))
        return GO_DOUBT_REAL;
    /* A run of events has no such line, so it is the end of the binary that printed them. */
    if (quote->events && frame->kind == GO_FRAME_SUMMARY && frame->status == TC_FAIL)
        return GO_DOUBT_QUOTED;
    if (is_outer(quote, package, frame))
        return quote->ended ? GO_DOUBT_QUOTED : quote->held.len ? GO_DOUBT_REAL : GO_DOUBT_NONE;
    hold(quote, line, frame);
    return GO_DOUBT_HELD;
}

void go_quote_replay(go_quote *held, void (*fn)(void *context, const tc_line *line),
                     void *context) {
    go_quote quote = *held;
    *held = (go_quote){0};
    for (tc_str rest = tc_buf_str(&quote.held); rest.len;) {
        tc_line line;
        memcpy(&line, rest.ptr, sizeof line);
        line.prefix = line.prepared = TC_STR("");
        line.text.ptr = rest.ptr + sizeof line;
        line.plain.ptr = line.text.ptr + line.text.len;
        rest = tc_str_skip(rest, sizeof line + line.text.len + line.plain.len);
        fn(context, &line);
    }
    go_quote_free(&quote);
}

void go_quote_free(go_quote *quote) {
    tc_buf_free(&quote->held);
    tc_map_free(&quote->inner);
    tc_arena_free(&quote->names);
}
