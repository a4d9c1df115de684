/* Sends each line of a log to its package. */
#include "log.h"

static go_package *text_package(go_log *log) {
    if (!log->text)
        log->text = go_package_open(&log->session);
    return log->text;
}

static void close_text(go_log *log) {
    go_package_close(log->text);
    log->text = NULL;
}

/* Chatter goes with the package that comes next. */
static go_package *open_with_chatter(go_log *log) {
    go_package *package = log->text;
    if (!package || !go_package_is_blank(package))
        return go_package_open(&log->session);
    go_crash_dismiss(package, NULL);
    log->text = NULL;
    return package;
}

static go_package *open_json(go_log *log, const go_event *event) {
    if (log->text && log->text->has_verdict)
        close_text(log);
    go_package *package = open_with_chatter(log);
    if (!package)
        return NULL;
    package->json = true;
    package->key = tc_arena_copy(&package->arena, event->field[GO_PACKAGE]);
    package->older = log->newest;
    *(log->newest ? &log->newest->newer : &log->oldest) = package;
    log->newest = package;
    tc_map_put(&log->packages, package->key, package);
    tc_suite_set_name(package->suite, package->key);
    tc_time start = tc_parse_time(event->field[GO_TIME]);
    if (start != TC_UNSET)
        tc_suite_set_start(package->suite, start);
    return package;
}

static void close_json(go_log *log, go_package *package) {
    *(package->older ? &package->older->newer : &log->oldest) = package->newer;
    *(package->newer ? &package->newer->older : &log->newest) = package->older;
    tc_map_put(&log->packages, package->key, NULL);
    log->latest = NULL;
    go_package_close(package);
}

static void read_build_event(go_log *log, const go_event *event) {
    go_build *build = go_builds_get(&log->session.builds, event->field[GO_IMPORT_PATH]);
    if (!build)
        return;
    tc_buf_append(&build->output, event->field[GO_OUTPUT]);
    build->failed = build->failed || event->action == GO_ACTION_BUILD_FAIL;
}

static void read_event(go_log *log, const go_event *event, tc_time time) {
    log->session.builds.open = NULL;
    if (event->action >= GO_ACTION_BUILD_OUTPUT) {
        read_build_event(log, event);
        return;
    }
    tc_str name = event->field[GO_PACKAGE];
    go_package *package = log->latest;
    if (!package || !tc_str_equal(package->key, name))
        package = tc_map_get(&log->packages, name);
    /* The same package again, after a run that was killed. */
    if (package && event->action == GO_ACTION_START && (package->started || package->has_cases)) {
        close_json(log, package);
        package = NULL;
    }
    if (!package && (event->action != GO_ACTION_OTHER || event->field[GO_OUTPUT].len))
        package = open_json(log, event);
    log->latest = package;
    if (!package)
        return;
    package->time = time;
    if (go_hints_apply(package, event))
        close_json(log, package);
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
    package = unexplained ? open_with_chatter(log) : go_package_open(&log->session);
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
        if (!log->newest || frame->kind)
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
        close_text(log);
    go_package *package = text_package(log);
    if (!package)
        return;
    package->time = line->time;
    go_machine_read(package, line, frame);
    if (package->ended)
        close_text(log);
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

static void read_text(go_log *log, const tc_line *line) {
    go_frame frame;
    parse_frame(line, &frame);
    go_doubt doubt = go_quote_offer(&log->quote, log->text, line, &frame);
    if (doubt == GO_DOUBT_HELD)
        return;
    if (doubt != GO_DOUBT_NONE)
        go_quote_replay(&log->quote, doubt == GO_DOUBT_REAL ? replay_real : replay_quoted, log);
    read_framed(log, line, &frame);
}

/* Standard error shares the pipe, so an event may follow output that has no line end. */
static bool read_glued_event(go_log *log, const tc_line *line) {
    tc_str opening = TC_STR("{\"Time\":\""), after;
    if (!log->parser.json || !tc_str_cut(tc_str_skip(line->plain, 1), opening, NULL, &after))
        return false;
    size_t offset = line->plain.len - after.len - opening.len;
    const go_event *event = go_event_parse(&log->parser, tc_str_skip(line->plain, offset));
    if (!event)
        return false;
    tc_line start = *line;
    start.text = start.plain = tc_str_head(line->plain, offset);
    start.ended = true;
    read_text(log, &start);
    read_event(log, event, line->time);
    return true;
}

static bool read_json(go_log *log, const tc_line *line) {
    /* A test that is running in text may print events of its own. */
    if (log->text && log->text->busy && !log->newest)
        return false;
    tc_str text = line->plain;
    if (!tc_str_starts(text, TC_STR("{")) && (!log->text || !log->text->has_cases))
        text = tc_str_trim(text);
    const go_event *event =
        tc_str_starts(text, TC_STR("{")) ? go_event_parse(&log->parser, text) : NULL;
    if (event)
        read_event(log, event, line->time);
    return event || read_glued_event(log, line);
}

void go_log_line(void *state, tc_source *source, const tc_line *line) {
    go_log *log = state;
    log->session.source = source;
    if (read_json(log, line))
        return;
    read_text(log, line);
    log->cut = !line->ended && !line->continued && go_frame_is_cut(line->plain);
}

/* Reports the builds that no package has: a failed one is all that some logs have to show. */
static void report_builds(go_log *log) {
    for (go_build *build = log->session.builds.first; build; build = build->next) {
        if (build->reported)
            continue;
        go_package *package = build->failed ? go_package_open(&log->session) : text_package(log);
        if (!package)
            return;
        if (build->failed) {
            tc_suite_set_name(package->suite, build->package);
            package->ended = true;
            package->failed_build = build;
            go_package_close(package);
        } else {
            go_machine_write(package, NULL, tc_buf_str(&build->output));
        }
    }
}

void go_log_end(void *state, tc_source *source) {
    go_log *log = state;
    log->session.source = source;
    go_quote_replay(&log->quote, replay_real, log);
    while (log->oldest)
        close_json(log, log->oldest);
    if (log->cut && !log->session.red && text_package(log))
        log->text->stops_short = true;
    if (log->text && !go_package_is_blank(log->text))
        close_text(log);
    report_builds(log);
    close_text(log);
}

void go_log_release(void *state) {
    go_log *log = state;
    for (go_package *package = log->oldest, *next; package; package = next) {
        next = package->newer;
        go_package_free(package);
    }
    go_package_free(log->text);
    go_quote_free(&log->quote);
    go_event_parser_free(&log->parser);
    tc_map_free(&log->packages);
    go_builds_free(&log->session.builds);
    go_modules_free(&log->session.modules);
    go_config_free(&log->session);
    tc_buf_free(&log->session.plain);
}
