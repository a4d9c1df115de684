/* Sends events to their packages, of which several may be open. */
#include "log.h"

static go_package *open_json(go_log *log, const go_event *event) {
    if (log->text && (log->text->has_verdict || log->text->has_cases))
        go_log_close_text(log);
    go_package *package = go_log_open_with_chatter(log);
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
    go_builds_append(&log->session.builds, build, event->field[GO_OUTPUT]);
    build->failed = build->failed || event->action == GO_ACTION_BUILD_FAIL;
}

static go_package *package_of(go_log *log, const go_event *event) {
    tc_str name = event->field[GO_PACKAGE];
    if (!log->latest || !tc_str_equal(log->latest->key, name))
        log->latest = tc_map_get(&log->packages, name);
    return log->latest;
}

static void read_event(go_log *log, const go_event *event, tc_time time) {
    go_package *package = package_of(log, event);
    /* The same package again, after a run that was killed. */
    if (package && event->action == GO_ACTION_START && (package->started || package->has_cases)) {
        close_json(log, package);
        package = NULL;
    }
    if (!package && !(package = log->latest = open_json(log, event)))
        return;
    package->time = time;
    if (go_hints_apply(package, event))
        close_json(log, package);
}

static void replay_real(void *context, const tc_line *line) {
    go_log *log = context;
    const go_event *event = go_event_parse(&log->parser, line->plain);
    if (event)
        read_event(log, event, line->time);
}

static void replay_quoted(void *context, const tc_line *line) {
    go_log *log = context;
    const go_event *event = go_event_parse(&log->parser, line->plain);
    go_package *package = event ? package_of(log, event) : NULL;
    if (package)
        go_machine_write(package, package->current, event->field[GO_OUTPUT]);
}

/* The frame that test2json has seen in a line, if any. */
static go_frame frame_of(const go_event *event) {
    tc_str name = event->field[GO_TEST], output = event->field[GO_OUTPUT];
    go_frame frame = {.name = name};
    if (event->action == GO_ACTION_RUN)
        frame.kind = GO_FRAME_RUN;
    else if (event->action >= GO_ACTION_PASS && event->action <= GO_ACTION_CONT)
        frame.kind = GO_FRAME_NAME;
    if (frame.kind || output.len == 0 || output.ptr[0] == ' ')
        return frame;
    go_frame_parse(tc_str_trim(output), &frame);
    bool seen = (frame.kind == GO_FRAME_RESULT || frame.kind == GO_FRAME_VERDICT) &&
                tc_str_equal(frame.name, name);
    return seen ? frame : (go_frame){0};
}

/* Before Go 1.20, and with -v, test2json makes events of a run that a test only quotes. */
static go_doubt doubt_event(go_package *package, const go_event *event, const tc_line *line) {
    tc_str name = event->field[GO_TEST];
    bool holding = package->quote.held.len;
    if (!holding && (package->busy == 0 || tc_str_equal(name, tc_buf_str(&package->speaker))))
        return GO_DOUBT_NONE;
    if (name.len == 0 && event->action > GO_ACTION_RUN)
        return holding ? GO_DOUBT_REAL : GO_DOUBT_NONE;
    go_frame frame = frame_of(event);
    return go_quote_offer(package, line, &frame);
}

/* `event` is what `text` parses to. */
static bool read_line(go_log *log, const go_event *event, tc_str text, tc_time time) {
    if (!event)
        return false;
    log->session.builds.open = NULL;
    log->has_events = true;
    tc_source_claim_line(log->session.source);
    if (event->action >= GO_ACTION_BUILD_OUTPUT) {
        read_build_event(log, event);
        return true;
    }
    if (event->action == GO_ACTION_OTHER && event->field[GO_OUTPUT].len == 0)
        return true;
    tc_line line = {.plain = text, .time = time};
    go_package *package = package_of(log, event);
    go_doubt doubt = package ? doubt_event(package, event, &line) : GO_DOUBT_NONE;
    if (doubt == GO_DOUBT_NONE) {
        read_event(log, event, time);
    } else if (doubt != GO_DOUBT_HELD) {
        go_quote_replay(&package->quote, doubt == GO_DOUBT_REAL ? replay_real : replay_quoted, log);
        replay_real(log, &line);
    }
    return true;
}

/* Standard error shares the pipe, so an event may follow output that has no line end. */
static bool read_glued(go_log *log, const tc_line *line) {
    tc_str opening = TC_STR("{\"Time\":\""), after;
    if (!log->newest || !tc_str_cut(tc_str_skip(line->plain, 1), opening, NULL, &after))
        return false;
    size_t offset = line->plain.len - after.len - opening.len;
    tc_str text = tc_str_skip(line->plain, offset);
    if (!go_event_parse(&log->parser, text))
        return false;
    tc_line start = *line;
    start.text = start.plain = tc_str_head(line->plain, offset);
    start.ended = true;
    go_log_read_text(log, &start);
    return read_line(log, go_event_parse(&log->parser, text), text, line->time);
}

bool go_log_starts_events(go_log *log, tc_str line) {
    /* Go's keys have capitals, which spares most of what tests log from being parsed. */
    if (line.len < 3 || !tc_str_starts(line, TC_STR("{\"")) || line.ptr[2] > 'Z')
        return false;
    const go_event *event = go_event_parse(&log->parser, line);
    return event && (event->field[GO_TIME].len || event->action == GO_ACTION_START ||
                     event->action >= GO_ACTION_BUILD_OUTPUT);
}

bool go_log_read_json(go_log *log, const tc_line *line) {
    if (go_log_is_in_test(log))
        return false;
    tc_str text = line->plain;
    if (line->prepared.len)
        return read_line(log, go_event_unpack(&log->parser, text, line->prepared), text,
                         line->time);
    if (!tc_str_starts(text, TC_STR("{")) && (!log->text || !log->text->has_cases))
        text = tc_str_trim(text);
    return (tc_str_starts(text, TC_STR("{")) &&
            read_line(log, go_event_parse(&log->parser, text), text, line->time)) ||
           read_glued(log, line);
}

void go_log_prepare(void *state, tc_str text, tc_buf *prepared) {
    go_log *log = state;
    if (tc_str_starts(text, TC_STR("{")))
        go_event_pack(&log->parser, text, prepared);
}

void go_log_close_json(go_log *log) {
    while (log->oldest) {
        if (log->oldest->quote.held.len)
            go_quote_replay(&log->oldest->quote, replay_real, log);
        else
            close_json(log, log->oldest);
    }
}
