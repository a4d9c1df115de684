/* The JSON of an event, as test2json spells it. */
#include "write_events.h"
#include "write_formats.h"

/* The most output in one event, as in test2json: consumers limit the length of a line. */
#define OUTPUT_LIMIT 1024

void go_events_start(go_events *events, tc_sink *sink) {
    events->json = json_writer_for_sink(sink);
    events->now = TC_UNSET;
}

void go_events_free(go_events *events) {
    json_writer_free(events->json);
    tc_buf_free(&events->output);
    tc_buf_free(&events->package);
    tc_buf_free(&events->test);
    tc_buf_free(&events->frame);
}

void go_events_set_package(go_events *events, tc_str package) {
    events->package.len = events->test.len = 0;
    go_print_word(&events->package, package);
}

void go_events_set_test(go_events *events, tc_str test) {
    events->test.len = 0;
    tc_buf_append(&events->test, test);
}

void go_events_set_time(go_events *events, tc_time time) {
    if (time != events->now)
        events->time = tc_format_time(&events->digits, time, 9);
    events->now = time;
}

static void open_event(go_events *events, const char *action) {
    json_open_object(events->json, NULL);
    json_put_nonempty(events->json, "Time", events->time);
    json_put_string(events->json, "Action", tc_str_from(action));
    json_put_string(events->json, "Package", tc_buf_str(&events->package));
    json_put_nonempty(events->json, "Test", tc_buf_str(&events->test));
}

static void close_event(go_events *events) {
    json_close_object(events->json);
    json_put_newline(events->json);
}

static void send_piece(go_events *events, tc_str output) {
    open_event(events, "output");
    json_put_string(events->json, "Output", output);
    close_event(events);
}

/* A framing line stays in one event, however long its name is. */
static void send_frame(go_events *events) {
    tc_buf_append(&events->frame, TC_STR("\n"));
    send_piece(events, tc_buf_str(&events->frame));
    events->frame.len = 0;
}

/* "Exact" tells our reader that no event is hidden in the output, whatever the tests quote. */
void go_events_send_start(go_events *events, bool failures_only) {
    open_event(events, "start");
    json_put_bool(events->json, "Exact", true);
    if (failures_only)
        json_put_bool(events->json, "FailuresOnly", true);
    close_event(events);
}

void go_events_send_run(go_events *events) {
    open_event(events, "run");
    close_event(events);
    tc_buf_append(&events->frame, TC_STR("=== RUN   "));
    tc_buf_append(&events->frame, tc_buf_str(&events->test));
    send_frame(events);
}

void go_events_send_attribute(go_events *events, tc_str key, tc_str value) {
    open_event(events, "attr");
    json_put_string(events->json, "Key", key);
    json_put_string(events->json, "Value", value);
    close_event(events);
}

void go_events_send_result(go_events *events, tc_status status, tc_time duration, tc_str message) {
    if (events->test.len > 0) {
        go_print_result(&events->frame, tc_buf_str(&events->test), status, duration);
        send_frame(events);
    }
    open_event(events, tc_status_name(status == TC_ERROR ? TC_FAIL : status));
    json_put_seconds(events->json, "Elapsed", duration);
    if (status == TC_ERROR) {
        json_put_bool(events->json, "Crashed", true);
        json_put_nonempty(events->json, "Message", message);
    }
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
        send_piece(events, piece);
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
