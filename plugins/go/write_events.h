/* Writes single events of `go test -json`. */
#ifndef GO_WRITE_EVENTS_H
#define GO_WRITE_EVENTS_H

#include "common/json.h"

/* Starts as all zeros, and must not move. */
typedef struct go_events {
    tc_buf output; /* append to it, then call go_events_send_output */

    json_writer *json;
    tc_buf package, test;
    tc_buf frame; /* scratch, for a framing line */
    tc_time now;
    tc_str time; /* `now` in `digits`, since most events share it with the one before */
    tc_digits digits;
} go_events;

void go_events_start(go_events *events, tc_sink *sink);
void go_events_free(go_events *events);

/* These hold for the events that follow. An empty test is the package itself. */
void go_events_set_package(go_events *events, tc_str package);
void go_events_set_test(go_events *events, tc_str test);
void go_events_set_time(go_events *events, tc_time time);

void go_events_send_start(go_events *events, bool failures_only);
/* For a test, this and a result come with their framing lines. */
void go_events_send_run(go_events *events);
void go_events_send_attribute(go_events *events, tc_str key, tc_str value);
/* Only an error keeps its message. */
void go_events_send_result(go_events *events, tc_status status, tc_time duration, tc_str message);
/* Sends the whole lines in `output`, and keeps the rest. */
void go_events_send_output(go_events *events);
/* Sends those lines and then a text, and ends its last line. */
void go_events_send_text(go_events *events, tc_text text);

#endif
