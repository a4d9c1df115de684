/* Reads the facts that we understand from the YAML in a TAP stream. */
#include "read_yaml.h"

#include "common/flags.h"

#include <yaml.h>

/* libyaml's time grows with the square of the depth, and nothing that we look for lies deep. */
enum { DEPTH_LIMIT = 64 };

/* A scalar in a mapping: `key` is the outermost key above it, and `inner` its own, if deeper. */
typedef struct entry {
    tc_str key, inner, value;
} entry;

typedef struct reading {
    tc_arena *arena;
    tc_case *test;
    tc_suite *suite;
    tap_facts facts;
    tc_str property; /* the name of the property whose value comes next */
    void (*take)(struct reading *in, const entry *found);

    size_t depth;
    struct {
        bool is_mapping, has_key;
        tc_str key;
    } path[DEPTH_LIMIT];
} reading;

/* `text` is the node if it is a scalar, and NULL if it is an alias or a collection. */
static void walk_node(reading *in, const tc_str *text) {
    if (!in->depth || !in->path[in->depth - 1].is_mapping)
        return;
    size_t at = in->depth - 1;
    in->path[at].has_key = !in->path[at].has_key;
    tc_str copy = text ? tc_arena_copy(in->arena, *text) : TC_STR("");
    if (in->path[at].has_key)
        in->path[at].key = copy;
    else if (text)
        in->take(in, &(entry){in->path[0].key, at ? in->path[at].key : TC_STR(""), copy});
}

/* False at the end. */
static bool walk_event(reading *in, const yaml_event_t *event) {
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        walk_node(in, &(tc_str){(const char *)event->data.scalar.value, event->data.scalar.length});
        return true;
    case YAML_ALIAS_EVENT:
        walk_node(in, NULL);
        return true;
    case YAML_MAPPING_START_EVENT:
    case YAML_SEQUENCE_START_EVENT:
        walk_node(in, NULL);
        in->facts.informative |= in->depth || event->type == YAML_SEQUENCE_START_EVENT;
        in->path[in->depth].is_mapping = event->type == YAML_MAPPING_START_EVENT;
        in->path[in->depth].has_key = false;
        return ++in->depth < DEPTH_LIMIT;
    case YAML_MAPPING_END_EVENT:
    case YAML_SEQUENCE_END_EVENT:
        return --in->depth > 0;
    default:
        return event->type != YAML_STREAM_END_EVENT;
    }
}

static void walk(reading *in, tc_str yaml) {
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) {
        tc_out_of_memory();
        return;
    }
    yaml_parser_set_input_string(&parser, (const unsigned char *)yaml.ptr, yaml.len);
    yaml_event_t event;
    for (bool more = true; more && yaml_parser_parse(&parser, &event); yaml_event_delete(&event))
        more = walk_event(in, &event);
    if (parser.error == YAML_MEMORY_ERROR)
        tc_out_of_memory();
    in->facts.foreign |= parser.error != YAML_NO_ERROR || !in->path[0].key.len;
    yaml_parser_delete(&parser);
}

static bool is(tc_str text, const char *word) { return tc_str_equal(text, tc_str_from(word)); }

/* Takes ":number" off the end. */
static bool take_last_number(tc_str *text, int64_t *number) {
    const char *colon = text->len ? memrchr(text->ptr, ':', text->len) : NULL;
    if (!colon || !tc_parse_int(tc_str_skip(*text, (size_t)(colon - text->ptr) + 1), number))
        return false;
    text->len = (size_t)(colon - text->ptr);
    return true;
}

tc_location tap_location_parse(tc_str text) {
    tc_location location = {.file = text};
    if (tc_str_ends(text, TC_STR(")")) && tc_str_cut(text, TC_STR("("), NULL, &text))
        location.file = tc_str_head(text, text.len - 1);
    tc_str_eat(&location.file, TC_STR("file://"));
    if (!take_last_number(&location.file, &location.line))
        return (tc_location){0};
    take_last_number(&location.file, &location.line);
    return location;
}

static void take_message(reading *in, const entry *found) {
    if (!in->facts.message.len)
        in->facts.message = tc_str_trim(found->value);
}

static void take_expected(reading *in, const entry *found) { in->facts.expected = found->value; }
static void take_actual(reading *in, const entry *found) { in->facts.actual = found->value; }
static void take_file(reading *in, const entry *found) { in->facts.location.file = found->value; }
static void take_class(reading *in, const entry *found) {
    tc_case_set_class(in->test, found->value);
}

static void take_line(reading *in, const entry *found) {
    tc_parse_int(found->value, &in->facts.location.line);
}

static void take_place(reading *in, const entry *found) {
    in->facts.location = tap_location_parse(found->value);
}

static void take_rooted(reading *in, const entry *found) {
    in->facts.location.rooted = is(found->value, "true");
}

static void take_duration(reading *in, const entry *found) {
    tc_case_set_duration(in->test, tc_parse_duration(found->value, TC_MILLISECOND));
}

static void take_status(reading *in, const entry *found) {
    in->facts.cancelled |= is(found->value, "cancelledByParent");
    in->facts.secondary |= is(found->value, "subtestsFailed");
    in->facts.is_error |=
        in->facts.cancelled || is(found->value, "error") || is(found->value, "testTimeoutFailure");
}

static void take_exit(reading *in, const entry *found) { in->facts.exited = true; }

static void take_property(reading *in, const entry *found) {
    if (is(found->inner, "name"))
        in->property = found->value;
    else if (is(found->inner, "value") && in->suite)
        tc_suite_add_property(in->suite, in->property, found->value);
    else if (is(found->inner, "value"))
        tc_case_add_property(in->test, in->property, found->value);
}

static void take_sample(reading *in, const entry *found) {
    int64_t iterations;
    double value;
    if (is(found->inner, "iterations") && tc_parse_int(found->value, &iterations))
        tc_case_add_sample(in->test, iterations);
    else if (tc_case_samples(in->test) && tc_parse_number(found->value, &value))
        tc_case_add_metric(in->test, value, found->inner);
}

static const struct {
    const char *key, *inner; /* a NULL `inner` matches any */
    void (*take)(reading *in, const entry *found);
} case_keys[] = {
    {"duration_ms", "", take_duration},
    {"message", "", take_message},
    {"error", "", take_message},
    {"error", "message", take_message},
    {"expected", "", take_expected},
    {"expect", "", take_expected},
    {"wanted", "", take_expected},
    {"actual", "", take_actual},
    {"got", "", take_actual},
    {"found", "", take_actual},
    {"location", "", take_place},
    {"at", "", take_place},
    {"at", "file", take_file},
    {"at", "fileName", take_file},
    {"file", "", take_file},
    {"at", "line", take_line},
    {"at", "lineNumber", take_line},
    {"line", "", take_line},
    {"at", "rooted", take_rooted},
    {"status", "", take_status},
    {"failureType", "", take_status},
    {"exitCode", "", take_exit},
    {"class", "", take_class},
    {"properties", NULL, take_property},
    {"samples", NULL, take_sample},
};

static void take_for_case(reading *in, const entry *found) {
    in->facts.informative |= !is(found->key, "duration_ms") && !is(found->key, "type");
    for (size_t i = 0; i < sizeof case_keys / sizeof *case_keys; i++) {
        if (is(found->key, case_keys[i].key) &&
            (!case_keys[i].inner || is(found->inner, case_keys[i].inner))) {
            case_keys[i].take(in, found);
            return;
        }
    }
    unsigned flag = flag_from_property(case_flag_names, found->key, found->value);
    tc_case_add_flags(in->test, flag);
    in->facts.foreign |= !flag && !is(found->key, "attempts") && !is(found->key, "type");
}

static void take_for_suite(reading *in, const entry *found) {
    if (is(found->key, "name"))
        tc_suite_set_name(in->suite, found->value);
    else if (is(found->key, "duration_ms"))
        tc_suite_set_duration(in->suite, tc_parse_duration(found->value, TC_MILLISECOND));
    else if (is(found->key, "start"))
        tc_suite_set_start(in->suite, tc_parse_time(found->value));
    else if (is(found->key, "properties"))
        take_property(in, found);
    else
        tc_suite_add_flags(in->suite,
                           flag_from_property(suite_flag_names, found->key, found->value));
}

tap_facts tap_yaml_read_case(tc_str yaml, tc_case *test, tc_arena *arena) {
    /* Most blocks hold a duration alone, and setting up libyaml would double the time to read. */
    tc_str number = yaml;
    tc_time duration = tc_str_eat(&number, TC_STR("duration_ms: "))
                           ? tc_parse_duration(tc_str_trim(number), TC_MILLISECOND)
                           : TC_UNSET;
    if (duration != TC_UNSET) {
        tc_case_set_duration(test, duration);
        return (tap_facts){0};
    }
    reading in = {.arena = arena, .test = test, .take = take_for_case};
    if (yaml.len)
        walk(&in, yaml);
    return in.facts;
}

void tap_yaml_read_suite(tc_str yaml, tc_suite *suite, tc_arena *arena) {
    walk(&(reading){.arena = arena, .suite = suite, .take = take_for_suite}, yaml);
}
