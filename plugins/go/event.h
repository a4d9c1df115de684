/* One line of `go test -json`, taken apart. */
#ifndef GO_EVENT_H
#define GO_EVENT_H

#include "common/json.h"

/* The order matters: first the actions of a test or a package, and last those of a build. */
typedef enum go_action {
    GO_ACTION_OTHER, /* unknown: it opens and closes nothing */
    GO_ACTION_OUTPUT,
    GO_ACTION_RUN,
    GO_ACTION_PASS,
    GO_ACTION_FAIL,
    GO_ACTION_SKIP,
    GO_ACTION_PAUSE,
    GO_ACTION_CONT,
    GO_ACTION_START,
    GO_ACTION_ATTR,
    GO_ACTION_ARTIFACTS,
    GO_ACTION_BUILD_OUTPUT,
    GO_ACTION_BUILD_FAIL
} go_action;

typedef enum go_field {
    GO_TIME,
    GO_ACTION,
    GO_PACKAGE,
    GO_TEST,
    GO_OUTPUT,
    GO_ELAPSED,
    GO_OUTPUT_TYPE,
    GO_IMPORT_PATH,
    GO_FAILED_BUILD,
    GO_KEY,
    GO_VALUE,
    GO_PATH,
    /* The rest come from our own writer. All but the message are "true" or absent. */
    GO_CRASHED,       /* a failure is an error, for which Go has no action */
    GO_MESSAGE,       /* of such an error */
    GO_EXACT,         /* the package's events are complete, so no frame hides in its output */
    GO_FAILURES_ONLY, /* as TC_SUITE_FAILURES_ONLY */
    GO_FIELD_COUNT
} go_field;

/* A field that is absent is empty. */
typedef struct go_event {
    go_action action;
    tc_str field[GO_FIELD_COUNT];
} go_event;

/* Starts as all zeros, and must not move. */
typedef struct go_event_parser {
    json_parser *json;
    tc_str line;
    go_field key;
    size_t objects;
    bool strange; /* a key was unknown */
    go_event event;
    tc_buf copies[GO_FIELD_COUNT]; /* of the values that had escapes */
} go_event_parser;

/* NULL if the line is no event. The event lasts as long as the line, and until the next call. */
const go_event *go_event_parse(go_event_parser *parser, tc_str line);
/* The same in two steps, which may be on different threads. `packed` stays empty for no event. */
void go_event_pack(go_event_parser *parser, tc_str line, tc_buf *packed);
const go_event *go_event_unpack(go_event_parser *parser, tc_str line, tc_str packed);
void go_event_parser_free(go_event_parser *parser);

#endif
