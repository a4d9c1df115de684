/* Writes one <testcase>: its properties, outcome, other attempts and output. */
#include "write_case.h"

#include "junit.h"

static const char *const outcome_elements[] = {
    [TC_FAIL] = "failure", [TC_ERROR] = "error", [TC_SKIP] = "skipped"};
/* For another attempt that failed, by whether the case passed in the end. */
static const char *const rerun_elements[2][TC_SKIP] = {
    [false] = {[TC_FAIL] = "rerunFailure", [TC_ERROR] = "rerunError"},
    [true] = {[TC_FAIL] = "flakyFailure", [TC_ERROR] = "flakyError"}};

void junit_write_time(xml_out *out, tc_time duration) {
    tc_digits room;
    xml_out_attribute(out, "time", tc_format_seconds(&room, duration > 0 ? duration : 0, 3));
}

void junit_write_property(xml_out *out, bool strict, tc_str key, tc_str value) {
    xml_out_start(out, "property");
    xml_out_attribute(out, "name", key);
    xml_out_attribute(out, "value", value);
    if (value.len > XML_ATTRIBUTE_LIMIT && !strict)
        xml_out_string(out, value);
    xml_out_end(out);
}

void junit_write_flags(xml_out *out, const flag_name *names, unsigned flags,
                       const tc_property *written) {
    for (; names->name; names++)
        if (flags & names->flag && !tc_property_find(written, tc_str_from(names->name)))
            junit_write_property(out, false, tc_str_from(names->name), TC_STR("true"));
}

void junit_write_texts(xml_out *out, const char *element, tc_text first, tc_text second) {
    if (!tc_text_size(first) && !tc_text_size(second))
        return;
    xml_out_start(out, element);
    xml_out_text(out, first);
    xml_out_text(out, second);
    xml_out_end(out);
}

static void write_medians(xml_out *out, const tc_case *test) {
    tc_map written = {0};
    for (const tc_sample *sample = tc_case_samples(test); sample; sample = sample->next) {
        for (const tc_metric *metric = sample->metrics; metric; metric = metric->next) {
            double median;
            tc_digits room;
            if (tc_map_get(&written, metric->unit) || !tc_case_median(test, metric->unit, &median))
                continue;
            tc_map_put(&written, metric->unit, (void *)metric);
            junit_write_property(out, false, metric->unit, tc_format_number(&room, median));
        }
    }
    tc_map_free(&written);
}

static void write_properties(xml_out *out, const tc_case *test) {
    const tc_property *list = tc_case_properties(test);
    unsigned flags = tc_case_flags(test) & JUNIT_CASE_FLAGS;
    if (tc_case_status(test) == TC_PASS && tc_case_attempt_count(test) > 1)
        flags &= ~(unsigned)TC_CASE_FLAKY; /* <flakyFailure> shows it */
    if (!list && !flags && !tc_case_samples(test))
        return;
    xml_out_start(out, "properties");
    for (const tc_property *each = list; each; each = each->next)
        junit_write_property(out, false, each->key, each->value);
    junit_write_flags(out, case_flag_names, flags, list);
    write_medians(out, test);
    xml_out_end(out);
}

/* The channels that explain an attempt: its own account if it has one, and else its output. */
static unsigned body_channels(const tc_attempt *attempt) {
    return tc_text_size(tc_attempt_text(attempt, TC_DETAIL)) ? TC_DETAIL : TC_CHANNELS;
}

/* Returns the channels that went into the body. */
static unsigned write_outcome(xml_out *out, const tc_case *test) {
    tc_status status = tc_case_status(test);
    if (status == TC_PASS)
        return 0;
    unsigned channels = body_channels(tc_case_deciding_attempt(test));
    tc_text body = tc_case_text(test, TC_OWN | TC_INHERITED | channels);
    tc_str message = tc_case_message(test);
    xml_out_start(out, outcome_elements[status]);
    if (message.len)
        xml_out_attribute(out, "message", message);
    if (tc_text_size(body))
        xml_out_text(out, body);
    else if (status != TC_SKIP)
        xml_out_string(out, message); /* some consumers show only the body */
    xml_out_end(out);
    return channels;
}

static void write_rerun(xml_out *out, bool strict, const tc_attempt *attempt, bool passed) {
    tc_status status = tc_attempt_status(attempt);
    unsigned body = body_channels(attempt);
    tc_text none = tc_attempt_text(attempt, 0);
    xml_out_start(out, rerun_elements[passed][status]);
    xml_out_attribute(out, "message", tc_attempt_message(attempt));
    xml_out_attribute(out, "type", tc_str_from(outcome_elements[status]));
    if (!strict && tc_attempt_duration(attempt) != TC_UNSET)
        junit_write_time(out, tc_attempt_duration(attempt));
    junit_write_texts(out, "stackTrace", tc_attempt_text(attempt, body), none);
    junit_write_texts(out, "system-out", tc_attempt_text(attempt, TC_STDOUT & ~body), none);
    junit_write_texts(out, "system-err", tc_attempt_text(attempt, TC_STDERR & ~body), none);
    xml_out_end(out);
}

static void write_reruns(xml_out *out, bool strict, const tc_case *test) {
    const tc_attempt *deciding = tc_case_deciding_attempt(test);
    for (const tc_attempt *each = tc_case_first_attempt(test); each; each = tc_attempt_next(each))
        if (each != deciding && tc_status_is_failure(tc_attempt_status(each)))
            write_rerun(out, strict, each, tc_case_status(test) == TC_PASS);
}

/* Attempts that did not fail have no element, so their output follows the case's own. */
static void write_output(xml_out *out, const char *element, const tc_case *test, unsigned channels,
                         unsigned in_body) {
    junit_write_texts(out, element,
                      tc_case_text(test, TC_OWN | TC_INHERITED | (channels & ~in_body)),
                      tc_case_text(test, TC_OTHER_PASSES | channels));
}

static void write_location(xml_out *out, tc_location location) {
    tc_digits room;
    if (!location.rooted)
        return;
    xml_out_attribute(out, "file", location.file);
    if (location.line > 0)
        xml_out_attribute(out, "line", tc_format_int(&room, location.line));
}

void junit_write_case(xml_out *out, bool strict, const tc_case *test, tc_str class_name,
                      tc_str name) {
    xml_out_start(out, "testcase");
    xml_out_attribute(out, "classname", class_name);
    xml_out_attribute(out, "name", name);
    junit_write_time(out, tc_case_duration(test));
    if (!strict) {
        write_location(out, tc_case_location(test));
        write_properties(out, test);
    }
    unsigned in_body = write_outcome(out, test);
    write_reruns(out, strict, test);
    write_output(out, "system-out", test, TC_DETAIL | TC_STDOUT, in_body);
    write_output(out, "system-err", test, TC_STDERR, in_body);
    xml_out_end(out);
}
