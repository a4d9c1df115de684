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

/* TestMain may run the same tests again, but no others. */
static bool starts_another(go_package *package, tc_str name) {
    const tc_case *failed = package->culprit;
    /* With -v, the log of a failure would have come before its result. */
    bool died =
        failed &&
        (package->crash.traced ||
         (!package->verbose && tc_text_size(tc_case_text(failed, TC_OWN | TC_CHANNELS)) > 0));
    return (package->has_verdict || died) && package->busy == 0 &&
           !go_test_find(package, go_name_top(name));
}

/* An "ok" while a test runs may be the binary's own, after syscall.Exit(0). */
static bool rules_out_ok(const go_package *package, const go_frame *summary) {
    bool cached = tc_str_starts(summary->value, TC_STR("(cached)"));
    return (go_package_has_failed(package) && !package->said_pass) ||
           (package->busy && (package->crash.traced || cached));
}

/* A binary that is bare or was killed has no summary to end it, so what follows must show that. */
static bool is_of_another(go_package *package, const go_frame *frame) {
    if (frame->kind == GO_FRAME_RUN)
        return starts_another(package, frame->name);
    if (frame->kind == GO_FRAME_SUMMARY)
        return frame->status == TC_PASS && rules_out_ok(package, frame);
    return package->benchmarks.reconfigured && frame->kind > GO_FRAME_CONFIG;
}

static void read_framed(go_log *log, const tc_line *line, const go_frame *frame) {
    go_package *before = log->text;
    if (before && before->example.stage && go_example_read(before, line, frame))
        return;
    if (!(before && (before->busy || before->crash.held.len)) && read_between(log, line, frame))
        return;
    if (frame->kind == GO_FRAME_SUMMARY &&
        (frame->status == TC_ERROR || frame->status == TC_SKIP)) {
        read_lone_summary(log, frame);
        return;
    }
    if (before && is_of_another(before, frame))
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
    if (go_log_read_json(context, line))
        return;
    go_frame frame;
    parse_frame(line, &frame);
    read_framed(context, line, &frame);
}

static void replay_quoted(void *context, const tc_line *line) {
    go_machine_print(((go_log *)context)->text, line);
}

static void read_afresh(void *context, const tc_line *line) {
    go_log_line(context, ((go_log *)context)->session.source, line);
}

/* The running tests have not outlived the held lines. */
static void believe_held(go_log *log) {
    enum { REREAD_LIMIT = 16 }; /* keeps the time linear, where lines are held again and again */
    go_quote quote = log->text->quote;
    log->text->quote = (go_quote){0};
    bool afresh = quote.foreign && log->rereads++ < REREAD_LIMIT;
    if (afresh)
        go_log_close_text(log);
    go_quote_replay(&quote, afresh ? read_afresh : replay_real, log);
    if (!log->text || !log->text->quote.held.len)
        log->rereads = 0;
}

void go_log_settle_text(go_log *log) {
    while (log->text && log->text->quote.held.len)
        believe_held(log);
}

static go_doubt doubt_line(go_log *log, const tc_line *line, const go_frame *frame) {
    go_package *package = log->text;
    bool holding = package->quote.held.len;
    if (frame->kind != GO_FRAME_NONE || line->continued)
        return go_quote_offer(package, line, frame);
    if (!holding && package->busy && go_log_starts_events(log, line->plain)) {
        go_quote_begin_events(&package->quote, line);
        return GO_DOUBT_HELD;
    }
    go_frame glued;
    bool is_glued = holding && !tc_str_starts(line->plain, TC_STR(" ")) &&
                    go_frame_find_glued(line->plain, &glued);
    return go_quote_offer(package, line, is_glued ? &glued : frame);
}

void go_log_read_text(go_log *log, const tc_line *line) {
    go_frame frame;
    parse_frame(line, &frame);
    if (frame.kind == GO_FRAME_SUMMARY)
        tc_source_claim_line(log->session.source);
    go_doubt doubt = log->text ? doubt_line(log, line, &frame) : GO_DOUBT_NONE;
    if (doubt == GO_DOUBT_REAL) {
        believe_held(log);
        read_afresh(log, line);
    } else if (doubt != GO_DOUBT_HELD) {
        if (doubt == GO_DOUBT_QUOTED)
            go_quote_replay(&log->text->quote, replay_quoted, log);
        read_framed(log, line, &frame);
    }
}
