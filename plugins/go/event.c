/* Picks the fields of an event out of the JSON parser's tokens. */
#include "event.h"

#define NAME(literal)                                                                              \
    { literal, sizeof(literal) - 1 }

/* In the order of their enums, which have the commonest first. */
static const tc_str actions[] = {
    NAME(""),          NAME("output"),       NAME("run"),       NAME("pass"),  NAME("fail"),
    NAME("skip"),      NAME("pause"),        NAME("cont"),      NAME("start"), NAME("attr"),
    NAME("artifacts"), NAME("build-output"), NAME("build-fail")};
static const tc_str fields[GO_FIELD_COUNT] = {
    NAME("Time"),        NAME("Action"),  NAME("Package"),    NAME("Test"),
    NAME("Output"),      NAME("Elapsed"), NAME("OutputType"), NAME("ImportPath"),
    NAME("FailedBuild"), NAME("Key"),     NAME("Value"),      NAME("Path"),
    NAME("Crashed"),     NAME("Message"), NAME("Exact"),      NAME("FailuresOnly")};

static go_action action_from(tc_str name) {
    for (size_t i = 1; i < sizeof actions / sizeof *actions; i++)
        if (tc_str_equal(name, actions[i]))
            return (go_action)i;
    return GO_ACTION_OTHER;
}

static go_field field_from(tc_str name) {
    size_t i = 0;
    while (i < GO_FIELD_COUNT && !tc_str_equal(name, fields[i]))
        i++;
    return (go_field)i;
}

static bool lies_within(tc_str part, tc_str whole) {
    return (uintptr_t)part.ptr - (uintptr_t)whole.ptr < whole.len;
}

static void on_token(void *context, json_token token, tc_str text, size_t depth) {
    go_event_parser *parser = context;
    if (depth != 1) {
        parser->objects += depth == 0 && token != JSON_END;
    } else if (token == JSON_KEY) {
        parser->key = field_from(text);
        parser->strange |= parser->key == GO_FIELD_COUNT;
    } else if (parser->key < GO_FIELD_COUNT && token <= JSON_BOOL) {
        /* A value with no escapes lies in the line itself, and needs no copy. */
        if (!lies_within(text, parser->line)) {
            tc_buf *copy = &parser->copies[parser->key];
            copy->len = 0;
            tc_buf_append(copy, text);
            text = tc_buf_str(copy);
        }
        parser->event.field[parser->key] = text;
    }
}

static go_event *event_clear(go_event_parser *parser) {
    for (size_t i = 0; i < GO_FIELD_COUNT; i++)
        parser->event.field[i].len = 0;
    return &parser->event;
}

/* A program's own log may have an "Action" and a "Package" too, among keys that Go lacks. */
static bool is_log_record(const go_event_parser *parser) {
    const tc_str *field = parser->event.field;
    return parser->strange && !field[GO_TIME].len && !field[GO_TEST].len && !field[GO_OUTPUT].len &&
           !field[GO_ELAPSED].len && !field[GO_IMPORT_PATH].len;
}

const go_event *go_event_parse(go_event_parser *parser, tc_str line) {
    if (!parser->json)
        parser->json = json_parser_new(on_token, parser);
    go_event *event = event_clear(parser);
    parser->line = line;
    parser->key = GO_FIELD_COUNT;
    parser->objects = 0;
    parser->strange = false;
    if (!json_parser_line(parser->json, line) || parser->objects != 1 || is_log_record(parser))
        return NULL;
    event->action = action_from(event->field[GO_ACTION]);
    bool from_newer_go = event->field[GO_ACTION].len && event->field[GO_PACKAGE].len;
    return event->action || from_newer_go ? event : NULL;
}

/* Where a value stands in the line. One that had escapes follows this instead. */
typedef struct packed_field {
    uint8_t field, action;
    bool follows;
    uint32_t offset, length;
} packed_field;

void go_event_pack(go_event_parser *parser, tc_str line, tc_buf *packed) {
    const go_event *event = go_event_parse(parser, line);
    for (size_t i = 0; event && i < GO_FIELD_COUNT; i++) {
        tc_str value = event->field[i];
        if (!value.len)
            continue;
        packed_field head = {(uint8_t)i, (uint8_t)event->action, !lies_within(value, line),
                             (uint32_t)((uintptr_t)value.ptr - (uintptr_t)line.ptr),
                             (uint32_t)value.len};
        char *room = tc_buf_extend(packed, sizeof head + (head.follows ? value.len : 0));
        if (room)
            memcpy(room, &head, sizeof head);
        if (room && head.follows)
            memcpy(room + sizeof head, value.ptr, value.len);
    }
}

const go_event *go_event_unpack(go_event_parser *parser, tc_str line, tc_str packed) {
    go_event *event = event_clear(parser);
    for (packed_field head; packed.len;
         packed = tc_str_skip(packed, head.follows ? head.length : 0)) {
        memcpy(&head, packed.ptr, sizeof head);
        packed = tc_str_skip(packed, sizeof head);
        event->action = head.action;
        event->field[head.field] =
            tc_str_make(head.follows ? packed.ptr : line.ptr + head.offset, head.length);
    }
    return event;
}

void go_event_parser_free(go_event_parser *parser) {
    json_parser_free(parser->json);
    for (size_t i = 0; i < GO_FIELD_COUNT; i++)
        tc_buf_free(&parser->copies[i]);
}
