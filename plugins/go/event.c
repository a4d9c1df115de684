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
    NAME("Time"),    NAME("Action"),     NAME("Package"),    NAME("Test"),        NAME("Output"),
    NAME("Elapsed"), NAME("OutputType"), NAME("ImportPath"), NAME("FailedBuild"), NAME("Key"),
    NAME("Value"),   NAME("Path"),       NAME("Crashed"),    NAME("Exact")};

go_action go_action_from(tc_str name) {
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

static void on_token(void *context, json_token token, tc_str text, size_t depth) {
    go_event_parser *parser = context;
    if (depth != 1) {
        parser->objects += depth == 0 && token != JSON_END;
    } else if (token == JSON_KEY) {
        parser->key = field_from(text);
    } else if (parser->key < GO_FIELD_COUNT && token <= JSON_BOOL) {
        /* A value with no escapes lies in the line itself, and needs no copy. */
        if ((uintptr_t)text.ptr - (uintptr_t)parser->line.ptr >= parser->line.len) {
            tc_buf *copy = &parser->copies[parser->key];
            copy->len = 0;
            tc_buf_append(copy, text);
            text = tc_buf_str(copy);
        }
        parser->event.field[parser->key] = text;
    }
}

const go_event *go_event_parse(go_event_parser *parser, tc_str line) {
    if (!parser->json)
        parser->json = json_parser_new(on_token, parser);
    go_event *event = &parser->event;
    for (size_t i = 0; i < GO_FIELD_COUNT; i++)
        event->field[i].len = 0;
    parser->line = line;
    parser->key = GO_FIELD_COUNT;
    parser->objects = 0;
    if (!json_parser_line(parser->json, line) || parser->objects != 1)
        return NULL;
    event->action = go_action_from(event->field[GO_ACTION]);
    bool from_newer_go = event->field[GO_ACTION].len && event->field[GO_PACKAGE].len;
    return event->action || from_newer_go ? event : NULL;
}

void go_event_parser_free(go_event_parser *parser) {
    json_parser_free(parser->json);
    for (size_t i = 0; i < GO_FIELD_COUNT; i++)
        tc_buf_free(&parser->copies[i]);
}
