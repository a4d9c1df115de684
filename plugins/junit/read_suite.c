/* Flattens nested suites, and holds their counts against their cases. */
#include "read_suite.h"

#include "junit.h"

/* A suite inside another is "outer > inner", unless it is a file's or names the outer already. */
static void name_nested(tc_suite *suite, const tc_suite *outer, xml_in *in) {
    tc_str name = tc_suite_name(suite), outer_name = tc_suite_name(outer);
    if (tc_str_starts(name, outer_name) || xml_in_attribute(in, "file").len)
        return;
    tc_buf path = {0};
    tc_buf_printf(&path, "%.*s%s%.*s", TC_ARG(outer_name), name.len ? " > " : "", TC_ARG(name));
    tc_suite_set_name(suite, tc_buf_str(&path));
    tc_buf_free(&path);
}

static void claim_failures(suite_frame *frame, tc_str count) {
    int64_t value;
    if (tc_parse_int(tc_str_trim(count), &value) && value > 0)
        frame->claims_failure = true;
}

suite_frame suite_frame_open(const suite_frame *outer, bool is_list, xml_in *in) {
    tc_str name = xml_in_attribute(in, "name");
    tc_time start = tc_parse_time(xml_in_attribute(in, "timestamp"));
    tc_suite *suite = tc_suite_open(in->source, name);
    suite_frame frame = {.suite = suite, .is_list = is_list};
    frame.time = tc_parse_duration(tc_str_trim(xml_in_attribute(in, "time")), TC_SECOND);
    tc_suite_set_start(suite, start);
    claim_failures(&frame, xml_in_attribute(in, "failures"));
    claim_failures(&frame, xml_in_attribute(in, "errors"));

    frame.describes_run = is_list && !outer->suite && !outer->has_suites;
    if (frame.describes_run) {
        tc_run_set_name(in->source, name);
        tc_run_set_start(in->source, start);
    }
    if (suite && outer->suite) {
        if (!outer->is_list)
            name_nested(suite, outer->suite, in);
        for (const tc_property *each = tc_suite_properties(outer->suite); each; each = each->next)
            tc_suite_add_property(suite, each->key, each->value);
    }
    return frame;
}

void suite_frame_add_property(suite_frame *frame, tc_source *source, tc_str key, tc_str value) {
    unsigned flag = flag_from_property(suite_flag_names, key, value) & JUNIT_SUITE_FLAGS;
    tc_suite_add_flags(frame->suite, flag);
    if (frame->describes_run)
        tc_run_add_property(source, key, value);
    else if (!flag || flag == TC_SUITE_CACHED) /* which is a property in Go's logs too */
        tc_suite_add_property(frame->suite, key, value);
    frame->has_late_properties = frame->has_suites;
}

void suite_frame_read_comment(suite_frame *frame, tc_str comment) {
    tc_str word = tc_str_word(&comment);
    if (frame->is_list &&
        (tc_str_equal(word, TC_STR("fail")) || tc_str_equal(word, TC_STR("cancelled"))))
        claim_failures(frame, comment);
}

static bool holds_anything(const suite_frame *frame) {
    const tc_suite *suite = frame->suite;
    return tc_suite_first_case(suite) || tc_text_size(tc_suite_text(suite, TC_OWN | TC_CHANNELS)) ||
           frame->has_late_properties || !(frame->is_list || frame->has_suites);
}

void suite_frame_close(suite_frame *frame, suite_frame *outer) {
    if (frame->claims_failure && !frame->shows_failure) {
        tc_suite_fail(frame->suite, TC_STR(JUNIT_SUITE_FAILED),
                      TC_STR("the report counts a failure that none of its tests shows"));
        frame->shows_failure = true;
    }
    /* The time of the suites within is theirs: it must not be added up twice. */
    tc_time spent = 0;
    if (frame->suite && holds_anything(frame)) {
        if (frame->time != TC_UNSET) {
            spent = frame->time > frame->nested_time ? frame->time - frame->nested_time : 0;
            tc_suite_set_duration(frame->suite, spent);
        }
        tc_suite_close(frame->suite);
    } else {
        tc_suite_discard(frame->suite);
    }
    outer->has_suites = true;
    outer->describes_run = false;
    outer->shows_failure |= frame->shows_failure;
    if (__builtin_add_overflow(outer->nested_time, frame->nested_time + spent, &outer->nested_time))
        outer->nested_time = INT64_MAX;
}
