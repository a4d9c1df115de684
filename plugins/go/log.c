/* The callbacks that the three readers share. */
#include "log.h"

void go_log_line(void *state, tc_source *source, const tc_line *line) {
    go_log *log = state;
    log->session.source = source;
    bool may_stray = log->strays.held.len || tc_str_starts(line->plain, TC_STR("{"));
    if ((!log->has_events && may_stray && go_strays_hold(log, line)) || go_log_read_json(log, line))
        return;
    go_log_read_text(log, line);
    log->cut = !line->ended && !line->continued && go_frame_is_cut(line->plain);
}

/* Reports the builds that no package has: a failed one is all that some logs have to show. */
static void report_builds(go_log *log) {
    for (go_build *build = log->session.builds.first; build; build = build->next) {
        if (build->reported)
            continue;
        go_package *package =
            build->failed ? go_package_open(&log->session) : go_log_text_package(log);
        if (!package)
            return;
        if (build->failed) {
            tc_suite_set_name(package->suite, build->package);
            package->ended = true;
            package->failed_build = build;
            go_package_close(package);
        } else {
            go_package_report_build(package, NULL, build);
            /* It was only a warning if the log goes on to some package. */
            package->stops_short |= !log->session.has_closed_any;
        }
    }
}

void go_log_end(void *state, tc_source *source) {
    go_log *log = state;
    log->session.source = source;
    go_strays_believe(log);
    go_log_settle_text(log);
    go_log_close_json(log);
    if (log->cut && !log->session.red && go_log_text_package(log))
        log->text->stops_short = true;
    if (log->text && !go_package_is_blank(log->text))
        go_log_close_text(log);
    report_builds(log);
    go_log_close_text(log);
}

void go_log_release(void *state) {
    go_log *log = state;
    for (go_package *package = log->oldest, *next; package; package = next) {
        next = package->newer;
        go_package_free(package);
    }
    go_package_free(log->text);
    go_quote_free(&log->strays);
    go_event_parser_free(&log->parser);
    tc_map_free(&log->packages);
    go_builds_free(&log->session.builds);
    go_modules_free(&log->session.modules);
    go_config_free(&log->session);
    tc_buf_free(&log->session.plain);
}
