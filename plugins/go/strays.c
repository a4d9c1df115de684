/* Without -v, nothing shows that a test is running when it prints a line like an event. But Go's
 * own events never go far without a start or some output. So others are held, until either such an
 * event follows or the text of a test binary does. */
#include "log.h"

static void read_real(void *log, const tc_line *line) {
    go_log_line(log, ((go_log *)log)->session.source, line);
}

static void read_printed(void *log, const tc_line *line) { go_log_read_text(log, line); }

void go_strays_believe(go_log *log) {
    log->has_events = log->has_events || log->strays.held.len;
    go_quote_replay(&log->strays, read_real, log);
}

static bool may_stray(const go_event *event) {
    return event->action != GO_ACTION_START && event->action < GO_ACTION_BUILD_OUTPUT &&
           event->field[GO_OUTPUT].len == 0;
}

/* A lone FAIL may be the go command's. */
static bool is_of_binary(const go_log *log, const go_frame *frame) {
    if (frame->kind == GO_FRAME_VERDICT)
        return frame->status == TC_PASS || (log->text && log->text->has_cases);
    return frame->kind == GO_FRAME_RESULT;
}

bool go_strays_hold(go_log *log, const tc_line *line) {
    if (go_log_is_in_test(log))
        return false;
    const go_event *event =
        tc_str_starts(line->plain, TC_STR("{")) ? go_event_parse(&log->parser, line->plain) : NULL;
    go_frame frame;
    go_frame_parse(line->plain, &frame);
    bool undecided = event ? may_stray(event) : log->strays.held.len && frame.kind == GO_FRAME_NONE;
    if (undecided && go_quote_keep(&log->strays, line))
        return true;
    if (is_of_binary(log, &frame))
        go_quote_replay(&log->strays, read_printed, log);
    else
        go_strays_believe(log);
    return false;
}
