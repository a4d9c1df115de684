/* Writes the YAML in a TAP report. It keeps to the subset that prove understands. */
#include "write_yaml.h"

#include "common/flags.h"

/* prove gives up on a string of about 60,000 bytes, and escaping may double the size. */
enum { STRING_LIMIT = 29000 };

typedef struct block {
    tc_sink *sink;
    tc_str margin;
    bool opened;
} block;

/* The model's strings hold no control character but tab and LF. */
static void write_string(tc_sink *sink, tc_str text) {
    static const char *const escapes[256] = {
        ['"'] = "\\\"", ['\\'] = "\\\\", ['\n'] = "\\n", ['\t'] = "\\t"};
    tc_sink_puts(sink, "\"");
    size_t start = 0;
    for (size_t i = 0; i < text.len; i++) {
        const char *escape = escapes[(unsigned char)text.ptr[i]];
        if (escape) {
            tc_sink_write(sink, tc_str_make(text.ptr + start, i - start));
            tc_sink_puts(sink, escape);
            start = i + 1;
        }
    }
    tc_sink_write(sink, tc_str_skip(text, start));
    tc_sink_puts(sink, "\"");
}

static tc_str format_milliseconds(tc_digits *room, tc_time duration) {
    return duration % TC_MILLISECOND ? tc_format_number(room, (double)duration / TC_MILLISECOND)
                                     : tc_format_int(room, duration / TC_MILLISECOND);
}

/* Ends the line before, so the first line of a block is the one that opens it. */
static void block_line(block *out, const char *start) {
    if (!out->opened) {
        tc_sink_write(out->sink, out->margin);
        tc_sink_write(out->sink, TC_STR("  ---"));
        out->opened = true;
    }
    tc_sink_write(out->sink, TC_STR("\n"));
    tc_sink_write(out->sink, out->margin);
    tc_sink_puts(out->sink, start);
}

static void block_value(block *out, const char *start, tc_str value) {
    block_line(out, start);
    tc_sink_write(out->sink, value);
}

static void block_string(block *out, const char *start, tc_str text) {
    block_line(out, start);
    write_string(out->sink, tc_str_clip(text, STRING_LIMIT));
}

static void block_location(block *out, tc_location location) {
    tc_digits room;
    block_line(out, "  at:");
    block_string(out, "    file: ", location.file);
    if (location.line)
        block_value(out, "    line: ", tc_format_int(&room, location.line));
    if (location.rooted)
        block_line(out, "    rooted: true");
}

static void block_attempts(block *out, const tc_attempt *attempt) {
    block_line(out, "  attempts:");
    for (; attempt; attempt = tc_attempt_next(attempt)) {
        block_value(out, "    - status: ", tc_str_from(tc_status_name(tc_attempt_status(attempt))));
        if (tc_attempt_message(attempt).len)
            block_string(out, "      message: ", tc_attempt_message(attempt));
    }
}

static void block_properties(block *out, const tc_property *property) {
    block_line(out, "  properties:");
    for (; property; property = property->next) {
        block_string(out, "    - name: ", property->key);
        block_string(out, "      value: ", property->value);
    }
}

static void block_samples(block *out, const tc_sample *sample) {
    tc_digits room;
    block_line(out, "  samples:");
    for (; sample; sample = sample->next) {
        block_value(out, "    - iterations: ", tc_format_int(&room, sample->iterations));
        for (const tc_metric *metric = sample->metrics; metric; metric = metric->next) {
            block_string(out, "      ", metric->unit);
            tc_sink_puts(out->sink, ": ");
            tc_sink_write(out->sink, tc_format_number(&room, metric->value));
        }
    }
}

void tap_yaml_write_case(tc_sink *sink, tc_str margin, const tc_case *test) {
    block out = {.sink = sink, .margin = margin};
    tc_digits room;
    tc_status status = tc_case_status(test);
    /* A skip's reason is on the test point. */
    if (status != TC_SKIP && tc_case_message(test).len)
        block_string(&out, "  message: ", tc_case_message(test));
    if (status == TC_ERROR)
        block_line(&out, "  status: error");
    if (tc_case_duration(test) != TC_UNSET)
        block_value(&out, "  duration_ms: ", format_milliseconds(&room, tc_case_duration(test)));
    if (tc_case_location(test).file.len)
        block_location(&out, tc_case_location(test));
    if (tc_case_class(test).len)
        block_string(&out, "  class: ", tc_case_class(test));
    if (tc_case_attempt_count(test) > 1)
        block_attempts(&out, tc_case_first_attempt(test));
    for (const flag_name *flag = case_flag_names; flag->name; flag++) {
        if (tc_case_flags(test) & flag->flag) {
            block_line(&out, "  ");
            tc_sink_printf(sink, "%s: true", flag->name);
        }
    }
    if (tc_case_properties(test))
        block_properties(&out, tc_case_properties(test));
    if (tc_case_samples(test))
        block_samples(&out, tc_case_samples(test));
    if (out.opened)
        block_line(&out, "  ...\n");
}

/* TAP has no runs, so each suite takes its run's properties after its own. */
static void write_suite_properties(tc_sink *sink, const tc_run *run, const tc_suite *suite) {
    const tc_property *lists[] = {tc_suite_properties(suite), tc_run_properties(run)};
    const char *opening = ", properties: [{name: ";
    for (size_t i = 0; i < 2; i++) {
        for (const tc_property *property = lists[i]; property; property = property->next) {
            tc_sink_puts(sink, opening);
            write_string(sink, property->key);
            tc_sink_puts(sink, ", value: ");
            write_string(sink, tc_str_clip(property->value, STRING_LIMIT));
            opening = "}, {name: ";
        }
    }
    if (lists[0] || lists[1])
        tc_sink_puts(sink, "}]");
}

void tap_yaml_write_suite(tc_sink *sink, const tc_run *run, const tc_suite *suite) {
    tc_digits room;
    tc_sink_puts(sink, TAP_SUITE_LABEL TAP_SUITE_START);
    write_string(sink, tc_suite_name(suite));
    if (tc_suite_duration(suite) != TC_UNSET) {
        tc_sink_puts(sink, ", duration_ms: ");
        tc_sink_write(sink, format_milliseconds(&room, tc_suite_duration(suite)));
    }
    if (tc_suite_start(suite) != TC_UNSET) {
        tc_sink_puts(sink, ", start: ");
        write_string(sink, tc_format_time(&room, tc_suite_start(suite), 3));
    }
    for (const flag_name *flag = suite_flag_names; flag->name; flag++)
        if (tc_suite_flags(suite) & flag->flag)
            tc_sink_printf(sink, ", %s: true", flag->name);
    write_suite_properties(sink, run, suite);
    tc_sink_puts(sink, "}\n");
}
