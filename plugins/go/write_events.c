/* The JSON of an event, as test2json spells it. */
#include "write_events.h"
#include "write_formats.h"

/* The most output in one event, as in test2json: consumers limit the length of a line. */
#define OUTPUT_LIMIT 1024
#define TEST_KEY ",\"Test\":"

static void append(void *buf, tc_str chunk) { tc_buf_append(buf, chunk); }

void go_events_start(go_events *events, tc_sink *sink) {
    events->sink = sink;
    events->values = json_writer_new(append, &events->event);
}

void go_events_free(go_events *events) {
    json_writer_free(events->values);
    tc_buf_free(&events->output);
    tc_buf_free(&events->event);
    tc_buf_free(&events->time);
    tc_buf_free(&events->place);
}

static void add_member(go_events *events, tc_str lead, tc_str value) {
    tc_buf_append(&events->event, lead);
    json_put_string(events->values, NULL, value);
}

/* Moves what `event` holds to the end of `kept`. */
static void keep(go_events *events, tc_buf *kept) {
    tc_buf_append(kept, tc_buf_str(&events->event));
    events->event.len = 0;
}

void go_events_set_package(go_events *events, tc_str package) {
    events->place.len = 0;
    add_member(events, TC_STR("\",\"Package\":"), package);
    keep(events, &events->place);
    events->package_size = events->place.len;
}

void go_events_set_test(go_events *events, tc_str test) {
    events->place.len = events->package_size;
    if (test.len > 0)
        add_member(events, TC_STR(TEST_KEY), test);
    keep(events, &events->place);
}

void go_events_set_time(go_events *events, tc_time time) {
    if (events->time.len > 0 && time == events->now)
        return;
    tc_digits room;
    events->now = time;
    events->time.len = 0;
    tc_buf_append(&events->time, TC_STR("{"));
    if (time != TC_UNSET) {
        tc_buf_append(&events->time, TC_STR("\"Time\":\""));
        tc_buf_append(&events->time, tc_format_time(&room, time, 9));
        tc_buf_append(&events->time, TC_STR("\","));
    }
    tc_buf_append(&events->time, TC_STR("\"Action\":\""));
}

static void open_event(go_events *events, tc_str action) {
    tc_sink_write(events->sink, tc_buf_str(&events->time));
    tc_sink_write(events->sink, action);
    tc_sink_write(events->sink, tc_buf_str(&events->place));
}

static void close_event(go_events *events) {
    tc_sink_write(events->sink, tc_buf_str(&events->event));
    tc_sink_write(events->sink, TC_STR("}\n"));
    events->event.len = 0;
}

/* "Exact" tells our reader that no event is hidden in the output, whatever the tests quote. */
void go_events_send_start(go_events *events) {
    open_event(events, TC_STR("start"));
    tc_buf_append(&events->event, TC_STR(",\"Exact\":true"));
    close_event(events);
}

/* The test's name as it stands between its quotes; empty for the package. */
static tc_str escaped_test(const go_events *events) {
    tc_str rest = tc_str_skip(tc_buf_str(&events->place), events->package_size);
    return tc_str_eat(&rest, TC_STR(TEST_KEY "\"")) ? tc_str_head(rest, rest.len - 1) : (tc_str){0};
}

/* A framing line is added to `event` as it is, since only the name in it could need escapes. */
static void open_frame(go_events *events) {
    open_event(events, TC_STR("output"));
    tc_buf_append(&events->event, TC_STR(",\"Output\":\""));
}

static void close_frame(go_events *events) {
    tc_buf_append(&events->event, TC_STR("\\n\""));
    close_event(events);
}

void go_events_send_run(go_events *events) {
    open_event(events, TC_STR("run"));
    close_event(events);
    open_frame(events);
    tc_buf_append(&events->event, TC_STR("=== RUN   "));
    tc_buf_append(&events->event, escaped_test(events));
    close_frame(events);
}

void go_events_send_attribute(go_events *events, tc_str key, tc_str value) {
    open_event(events, TC_STR("attr"));
    add_member(events, TC_STR(",\"Key\":"), key);
    add_member(events, TC_STR(",\"Value\":"), value);
    close_event(events);
}

void go_events_send_result(go_events *events, tc_status status, tc_time duration) {
    if (escaped_test(events).len > 0) {
        open_frame(events);
        go_print_result(&events->event, escaped_test(events), status, duration);
        close_frame(events);
    }
    open_event(events, tc_str_from(tc_status_name(status == TC_ERROR ? TC_FAIL : status)));
    if (duration != TC_UNSET) {
        tc_buf_append(&events->event, TC_STR(",\"Elapsed\":"));
        json_put_seconds(events->values, NULL, duration);
    }
    if (status == TC_ERROR)
        tc_buf_append(&events->event, TC_STR(",\"Crashed\":true"));
    close_event(events);
}

void go_events_send_output(go_events *events) {
    tc_str rest = tc_buf_str(&events->output);
    while (rest.len > 0) {
        tc_str piece = tc_str_clip(rest, OUTPUT_LIMIT);
        if (tc_str_cut(piece, TC_STR("\n"), &piece, NULL))
            piece.len++;
        else if (rest.len <= OUTPUT_LIMIT)
            break;
        open_event(events, TC_STR("output"));
        add_member(events, TC_STR(",\"Output\":"), piece);
        close_event(events);
        rest = tc_str_skip(rest, piece.len);
    }
    if (rest.len > 0)
        memmove(events->output.ptr, rest.ptr, rest.len);
    events->output.len = rest.len;
}

static void send_chunk(void *context, tc_str chunk) {
    go_events *events = context;
    tc_buf_append(&events->output, chunk);
    go_events_send_output(events);
}

void go_events_send_text(go_events *events, tc_text text) {
    go_events_send_output(events);
    tc_text_read(text, TC_RAW, send_chunk, events);
    if (events->output.len > 0)
        send_chunk(events, TC_STR("\n"));
}
