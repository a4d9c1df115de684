/* Sends the lines of text to their package, or to a build. */
#include "log.h"

go_package *go_log_text_package(go_log *log) {
    if (!log->text)
        log->text = go_package_open(&log->session);
    return log->text;
}

void go_log_close_text(go_log *log) {
    go_package_close(log->text);
    log->text = NULL;
}

go_package *go_log_open_with_chatter(go_log *log) {
    go_package *package = log->text;
    if (!package || !go_package_is_blank(package))
        return go_package_open(&log->session);
    log->text = NULL;
    return package;
}

/* A package that did not build, or has no tests, prints nothing else: so its summary may stand
 * amid another's output, or amid events. */
static void read_lone_summary(go_log *log, const go_frame *frame) {
    go_package *package = tc_map_get(&log->packages, frame->name);
    if (package) {
        go_package_summarise(package, frame);
        return;
    }
    /* Old loaders print their errors with no heading. */
    bool unexplained = frame->status == TC_ERROR && !log->session.builds.first;
    package = unexplained ? go_log_open_with_chatter(log) : go_package_open(&log->session);
    if (package)
        go_package_summarise(package, frame);
    go_package_close(package);
}

/* Takes a line that no test is printing, if it belongs to no package's binary either. */
static bool read_between(go_log *log, const tc_line *line, const go_frame *frame) {
    go_session *session = &log->session;
    if (frame->kind == GO_FRAME_NONE || frame->kind == GO_FRAME_CONFIG) {
        if (go_builds_read(&session->builds, line->text, line->plain))
            return true;
        if (log->text)
            return false;
        if (!log->newest)
            return tc_str_trim(line->plain).len == 0;
        go_package *open = log->latest ? log->latest : log->newest;
        go_machine_write(open, NULL, line->text);
        go_machine_write(open, NULL, line->ended ? TC_STR("\n") : TC_STR(""));
        return true;
    }
    session->builds.open = NULL;
    /* The go command's own last word repeats what its packages have said. */
    return frame->kind == GO_FRAME_VERDICT && frame->status == TC_FAIL && session->red &&
           (!log->text || go_package_is_blank(log->text));
}

static void read_framed(go_log *log, const tc_line *line, const go_frame *frame) {
    const go_package *before = log->text;
    if (!(before && (before->busy || before->crash.held.len)) && read_between(log, line, frame))
        return;
    if (frame->kind == GO_FRAME_SUMMARY &&
        (frame->status == TC_ERROR || frame->status == TC_SKIP)) {
        read_lone_summary(log, frame);
        return;
    }
    if (before && before->benchmarks.reconfigured && frame->kind > GO_FRAME_CONFIG)
        go_log_close_text(log);
    go_package *package = go_log_text_package(log);
    if (!package)
        return;
    package->time = line->time;
    go_machine_read(package, line, frame);
    if (package->ended)
        go_log_close_text(log);
}

static void parse_frame(const tc_line *line, go_frame *frame) {
    go_frame_parse(line->continued ? TC_STR("") : line->plain, frame);
}

static void replay_real(void *context, const tc_line *line) {
    go_frame frame;
    parse_frame(line, &frame);
    read_framed(context, line, &frame);
}

static void replay_quoted(void *context, const tc_line *line) {
    go_machine_print(((go_log *)context)->text, line);
}

void go_log_settle_text(go_log *log) {
    if (log->text)
        go_quote_replay(log->text, replay_real, log);
}

void go_log_read_text(go_log *log, const tc_line *line) {
    go_frame frame, glued;
    parse_frame(line, &frame);
    go_package *package = log->text;
    bool is_glued = package && package->quote.held.len && frame.kind == GO_FRAME_NONE &&
                    !tc_str_starts(line->plain, TC_STR(" ")) &&
                    go_frame_find_glued(line->plain, &glued);
    go_doubt doubt =
        package ? go_quote_offer(package, line, is_glued ? &glued : &frame) : GO_DOUBT_NONE;
    if (doubt == GO_DOUBT_HELD)
        return;
    if (doubt != GO_DOUBT_NONE)
        go_quote_replay(package, doubt == GO_DOUBT_REAL ? replay_real : replay_quoted, log);
    read_framed(log, line, &frame);
}
