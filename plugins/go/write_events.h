/* Writes single events of `go test -json`. */
#ifndef GO_WRITE_EVENTS_H
#define GO_WRITE_EVENTS_H

#include "common/json.h"

/* Most of an event is the same as in the one before, so its members are kept as JSON, and each
 * event is put together from them. Starts as all zeros, and must not move. */
typedef struct go_events {
    tc_buf output; /* append to it, then call go_events_send_output */

    tc_sink *sink;
    json_writer *values; /* writes into `event` */
    tc_buf event;
    tc_time now;
    tc_buf time, place;  /* what stands before and after the action's name */
    size_t package_size; /* of `place`, without the test */
} go_events;

void go_events_start(go_events *events, tc_sink *sink);
void go_events_free(go_events *events);

/* These hold for the events that follow. An empty test is the package itself. */
void go_events_set_package(go_events *events, tc_str package);
void go_events_set_test(go_events *events, tc_str test);
void go_events_set_time(go_events *events, tc_time time);

void go_events_send_start(go_events *events);
/* For a test, this and a result come with their framing lines. */
void go_events_send_run(go_events *events);
void go_events_send_attribute(go_events *events, tc_str key, tc_str value);
void go_events_send_result(go_events *events, tc_status status, tc_time duration);
/* Sends the whole lines in `output`, and keeps the rest. */
void go_events_send_output(go_events *events);
/* Sends those lines and then a text, and ends its last line. */
void go_events_send_text(go_events *events, tc_text text);

#endif
