/* Builds suites and cases from the objects of a CTRF report, in the dialects of its reporters. */
#include "report.h"
#include "common/status.h"
#include "ctrf.h"

#include <inttypes.h>
#include <stdlib.h>

/* The tests of a suite may be scattered, and the environment may come last, so suites stay open
 * to the end. Past this many tests, memory matters more. */
#define HELD_TEST_LIMIT 50000

typedef struct entry {
    tc_suite *suite;
    bool has_tests;
    size_t name_size;
    char name[]; /* as the report spells it */
} entry;

/* Where output or labels go: the case if there is one, or else the suite. */
typedef struct owner {
    tc_suite *suite;
    tc_case *test;
} owner;

/* pytest's reporter, and some others, spell a few keys in their own way. */
static tc_str text_of_either(const json_value *object, const char *key, const char *other) {
    return json_get_text(object, json_get(object, key) ? key : other);
}

static tc_time duration_of(const json_value *object) {
    return tc_parse_duration(json_get_text(object, "duration"), TC_MILLISECOND);
}

/* Some reporters count in seconds. As milliseconds, such a time would be before 1973. */
static tc_time time_of(const json_value *object, const char *key) {
    double count = 0;
    if (!tc_parse_number(json_get_text(object, key), &count) || count <= 0)
        return TC_UNSET;
    /* A double holds a present-day time exactly in microseconds, but not in nanoseconds. */
    double microseconds = count * (count < 1e11 ? 1e6 : 1e3) + 0.5;
    return microseconds < 8e15 ? (tc_time)microseconds * 1000 : TC_UNSET;
}

static entry **entries(const ctrf_report *report, size_t *count) {
    *count = report->suites.len / sizeof(entry *);
    return (entry **)report->suites.ptr;
}

static void close_suites(ctrf_report *report, bool even_empty) {
    size_t count = 0, kept = 0;
    entry **open = entries(report, &count);
    for (size_t i = 0; i < count; i++) {
        if (!open[i]->has_tests && !even_empty) {
            open[kept++] = open[i];
            continue;
        }
        tc_suite_close(open[i]->suite);
        tc_map_put(&report->by_name, tc_str_make(open[i]->name, open[i]->name_size), NULL);
        free(open[i]);
    }
    report->suites.len = kept * sizeof(entry *);
    report->held_tests = 0;
}

static entry *find_suite(ctrf_report *report, tc_str name) {
    entry *found = tc_map_get(&report->by_name, name);
    if (found)
        return found;
    found = tc_alloc(1, sizeof *found + name.len);
    entry **slot = found ? tc_buf_extend(&report->suites, sizeof(entry *)) : NULL;
    if (!slot) {
        free(found);
        return NULL;
    }
    *slot = found;
    found->suite = tc_suite_open(report->source, name);
    found->name_size = name.len;
    if (name.len > 0)
        memcpy(found->name, name.ptr, name.len);
    tc_map_put(&report->by_name, tc_str_make(found->name, name.len), found);
    report->seen.suites++;
    return found;
}

/* `suite` is a list from the top down, or in older reports one string. */
static tc_str suite_name_of(ctrf_report *report, const json_value *test) {
    tc_buf *name = &report->scratch;
    name->len = 0;
    tc_buf_append(name, json_get_text(test, "suite"));
    for (const json_value *part = json_get_first(test, "suite"); part; part = part->next) {
        if (name->len > 0 && part->text.len > 0)
            tc_buf_append(name, TC_STR(" > "));
        tc_buf_append(name, part->text);
    }
    return name->len > 0 ? tc_buf_str(name) : text_of_either(test, "filePath", "file_path");
}

static tc_suite *suite_for_test(ctrf_report *report, tc_str name) {
    entry *found = find_suite(report, name);
    if (!found)
        return NULL;
    if (!found->has_tests && report->held_tests >= HELD_TEST_LIMIT)
        close_suites(report, false);
    found->has_tests = true;
    report->held_tests++;
    return found->suite;
}

static void write_to(owner to, unsigned channel, tc_str text) {
    if (to.test)
        tc_case_write(to.test, channel, text);
    else
        tc_suite_write(to.suite, channel, text);
}

static void write_line(owner to, unsigned channel, tc_str text) {
    write_to(to, channel, text);
    if (text.len > 0 && !tc_str_ends(text, TC_STR("\n")))
        write_to(to, channel, TC_STR("\n"));
}

static void read_channel(ctrf_report *report, owner to, unsigned channel, const json_value *lines) {
    if (!lines)
        return;
    write_line(to, channel, lines->text);
    for (text_span *span = lines->data; span && span->size;)
        write_to(to, channel, text_span_read(span, report->output, &report->scratch));
}

static void read_output(ctrf_report *report, owner to, const json_value *object) {
    read_channel(report, to, TC_STDOUT, json_get(object, "stdout"));
    read_channel(report, to, TC_STDERR, json_get(object, "stderr"));
}

/* A scalar is one property, and an array is one for each item. */
static void add_property(owner to, tc_str key, const json_value *value) {
    if (!value || value->type == JSON_OBJECT || value->type == JSON_NULL)
        return;
    if (value->type == JSON_ARRAY)
        for (const json_value *item = value->first; item; item = item->next)
            add_property(to, key, item);
    else if (to.test)
        tc_case_add_property(to.test, key, value->text);
    else
        tc_suite_add_property(to.suite, key, value->text);
}

static void add_properties(owner to, const json_value *object) {
    if (object && object->type == JSON_OBJECT)
        for (const json_value *member = object->first; member; member = member->next)
            add_property(to, member->key, member);
}

/* The word that gives the verdict. Behind "other", that is the tool's own. */
static tc_str status_word_of(const json_value *result) {
    tc_str word = json_get_text(result, "status");
    tc_str raw = text_of_either(result, "rawStatus", "raw_status");
    return status_word_is(word, "other") && raw.len > 0 ? raw : word;
}

/* An unknown word is an error: a missing verdict is not a pass. */
static tc_status status_of(const json_value *result) {
    tc_str word = status_word_of(result);
    tc_status status = status_word_is(word, "other") ? TC_SKIP : TC_ERROR, raw = TC_FAIL;
    status_parse(word, &status);
    if (status == TC_FAIL)
        status_parse(text_of_either(result, "rawStatus", "raw_status"), &raw);
    return raw == TC_ERROR ? TC_ERROR : status;
}

static void read_message(tc_case *test, const json_value *result) {
    tc_str message = json_get_text(result, "message");
    tc_str trace = json_get_text(result, "trace");
    tc_str word = status_word_of(result);
    /* The model has no word for any other status. */
    if (message.len == 0 && !status_word_is(word, "passed") && !status_word_is(word, "failed") &&
        !status_word_is(word, "skipped"))
        message = word.len > 0 ? word : TC_STR("the report gives no status");
    tc_case_set_message(test, message);
    /* The model keeps one short line of a message, and a trace often quotes it in full. */
    bool is_long = message.len > TC_MESSAGE_LIMIT ||
                   tc_str_cut(tc_str_trim(message), TC_STR("\n"), NULL, NULL);
    owner to = {NULL, test};
    if (is_long && !tc_str_cut(trace, tc_str_trim(message), NULL, NULL))
        write_line(to, TC_DETAIL, message);
    write_line(to, TC_DETAIL, trace);
    write_line(to, TC_DETAIL, json_get_text(result, "snippet"));
}

/* `result` is the test's own object, or one of its retryAttempts. */
static void read_attempt(ctrf_report *report, tc_case *test, const json_value *result,
                         tc_str file) {
    tc_case_set_start(test, time_of(result, "start"));
    tc_case_set_duration(test, duration_of(result));
    tc_case_set_location(test, (tc_location){file, json_get_int(result, "line"), false});
    read_message(test, result);
    read_output(report, (owner){NULL, test}, result);
    tc_case_finish(test, status_of(result));
}

/* Some reporters list the final attempt too, and so list one more than `retries`. Its members then
 * stand behind the test's own, as defaults. */
static bool absorb_repeat(const json_value *object, const json_value *attempt, int64_t number) {
    int64_t retries = json_get_int(object, "retries");
    if (attempt->next || retries < 1 || number <= retries ||
        status_of(attempt) != status_of(object))
        return false;
    json_value *last = object->first;
    while (last->next)
        last = last->next;
    last->next = attempt->first;
    return true;
}

/* The test's own object fills the first gap in the numbers of its other attempts. */
static void read_attempts(ctrf_report *report, tc_case *test, const json_value *object) {
    tc_str file = text_of_either(object, "filePath", "file_path");
    const json_value *other = json_get_first(object, "retryAttempts");
    for (int64_t number = 1; other && json_get_int(other, "attempt") <= number; number++) {
        if (!absorb_repeat(object, other, number)) {
            read_attempt(report, test, other, file);
            tc_case_retry(test);
        }
        other = other->next;
    }
    tc_case_decide(test);
    read_attempt(report, test, object, file);
    for (; other; other = other->next) {
        tc_case_retry(test);
        read_attempt(report, test, other, file);
    }
}

void ctrf_read_test(ctrf_report *report, const json_value *object) {
    static const char *const properties[] = {"tags", "type", "browser", "device"};
    tc_suite *suite = suite_for_test(report, suite_name_of(report, object));
    tc_case *test = tc_case_add(suite, NULL, json_get_text(object, "name"));
    owner to = {NULL, test};
    const json_value *extra = json_get(object, "extra");
    tc_case_set_class(test, json_get_text(extra, "className"));
    add_properties(to, json_get(object, "labels"));
    add_properties(to, json_get(object, "parameters"));
    add_properties(to, json_get(extra, "metrics"));
    for (size_t i = 0; i < sizeof properties / sizeof *properties; i++)
        add_property(to, tc_str_from(properties[i]), json_get(object, properties[i]));
    if (json_get_bool(object, "flaky"))
        tc_case_add_flags(test, TC_CASE_FLAKY);
    tc_case_add_flags(test, flags_from_json(case_flag_names, extra) & CTRF_CASE_FLAGS);
    read_attempts(report, test, object);
    report->seen.red |= tc_status_is_failure(status_of(object));
}

void ctrf_read_extra_suite(ctrf_report *report, const json_value *object) {
    tc_str name = json_get_text(object, "name");
    const entry *found = name.len > 0 ? find_suite(report, name) : NULL;
    if (!found || !found->suite)
        return;
    /* A package that ran twice is one suite here, since tests name their suite and no more. */
    tc_time before = tc_suite_duration(found->suite), duration = duration_of(object);
    if (before == TC_UNSET)
        tc_suite_set_start(found->suite, time_of(object, "start"));
    if (before == TC_UNSET || !__builtin_add_overflow(before, duration, &duration))
        tc_suite_set_duration(found->suite, duration);
    tc_suite_add_flags(found->suite, flags_from_json(suite_flag_names, object) & CTRF_SUITE_FLAGS);
    add_properties((owner){found->suite, NULL}, json_get(object, "labels"));
    read_output(report, (owner){found->suite, NULL}, object);
}

void ctrf_read_summary(ctrf_report *report, const json_value *summary) {
    tc_time start = time_of(summary, "start"), stop = time_of(summary, "stop");
    report->seen.claimed_failures = json_get_int(summary, "failed");
    report->seen.timed = start != TC_UNSET && stop >= start;
    if (report->seen.timed) {
        report->seen.start = start;
        report->seen.duration = stop - start;
        tc_run_set_start(report->source, start);
    }
}

static void add_run_property(ctrf_report *report, tc_str key, tc_str value) {
    if (key.len > 0 && value.len > 0)
        tc_run_add_property(report->source, key, value);
}

void ctrf_read_environment(ctrf_report *report, const json_value *environment) {
    const json_value *extra = json_get(environment, "extra");
    for (const json_value *m = environment ? environment->first : NULL; m; m = m->next) {
        const ctrf_field *field = ctrf_environment;
        while (field->name && !tc_str_equal(m->key, tc_str_from(field->name)))
            field++;
        if (tc_str_equal(m->key, TC_STR("reportName")))
            tc_run_set_name(report->source, m->text);
        else if (!field->name)
            add_run_property(report, m->key, m->text);
        else if (!json_get(extra, field->property))
            add_run_property(report, tc_str_from(field->property), m->text);
    }
    for (const json_value *m = extra ? extra->first : NULL; m; m = m->next)
        add_run_property(report, m->key, m->text);
}

static void fail_for_summary(ctrf_report *report) {
    tc_suite *suite = suite_for_test(report, (tc_str){0});
    report->scratch.len = 0;
    tc_buf_printf(&report->scratch, "the summary counts %" PRId64 " failed, but no test shows it",
                  report->seen.claimed_failures);
    tc_suite_fail(suite, TC_STR("[run failed]"), tc_buf_str(&report->scratch));
}

void ctrf_report_finish(ctrf_report *report) {
    if (report->seen.claimed_failures > 0 && !report->seen.red)
        fail_for_summary(report);
    if (report->seen.suites == 0)
        find_suite(report, (tc_str){0});
    /* The summary's times are a suite's own only if there is no other. */
    size_t count = 0;
    entry **open = entries(report, &count);
    tc_suite *only = count == 1 && report->seen.suites == 1 ? open[0]->suite : NULL;
    if (only && report->seen.timed && tc_suite_duration(only) == TC_UNSET) {
        tc_suite_set_start(only, report->seen.start);
        tc_suite_set_duration(only, report->seen.duration);
    }
    close_suites(report, true);
    memset(&report->seen, 0, sizeof report->seen);
}

void ctrf_report_free(ctrf_report *report) {
    size_t count = 0;
    entry **open = entries(report, &count);
    for (size_t i = 0; i < count; i++)
        free(open[i]);
    tc_buf_free(&report->suites);
    tc_map_free(&report->by_name);
    tc_buf_free(&report->scratch);
    tc_spool_free(report->output);
}
