/* Writes Go's benchmark format, as benchstat reads it. */
#include "write_formats.h"

typedef struct writer {
    tc_buf name, line;
    tc_buf configuration; /* the lines that are in force */
} writer;

static void send(tc_buf *line, tc_sink *sink) {
    tc_sink_write(sink, tc_buf_str(line));
    line->len = 0;
}

/* A key holds until it is set again, and an empty value takes it away. */
static void write_configuration(writer *w, tc_sink *sink, const tc_suite *suite) {
    tc_str before = tc_buf_str(&w->configuration), line, key;
    while (tc_str_cut(before, TC_STR("\n"), &line, &before))
        if (tc_str_cut(line, TC_STR(":"), &key, NULL) &&
            !tc_property_find(tc_suite_properties(suite), key))
            tc_sink_printf(sink, "%.*s:\n", TC_ARG(key));
    w->configuration.len = 0;
    go_print_configuration(&w->configuration, suite);
    tc_sink_write(sink, tc_buf_str(&w->configuration));
}

static void write_case(writer *w, tc_sink *sink, const tc_case *test) {
    w->name.len = 0;
    if (tc_case_samples(test))
        go_print_benchmark_name(&w->name, test);
    else
        go_print_word(&w->name, tc_case_name(test));
    tc_str name = tc_buf_str(&w->name);
    for (const tc_sample *sample = tc_case_samples(test); sample; sample = sample->next) {
        go_print_sample(&w->line, name, test, sample);
        send(&w->line, sink);
    }
    /* benchstat passes over these lines, and a red run stays red for everyone else. */
    if (tc_case_counts(test) && tc_status_is_failure(tc_case_status(test))) {
        go_print_result(&w->line, name, TC_FAIL, tc_case_duration(test));
        tc_buf_printf(&w->line, "\n    %.*s\n", TC_ARG(tc_case_message(test)));
        send(&w->line, sink);
    }
}

static void on_suite(void *state, tc_sink *sink, const tc_suite *suite) {
    writer *w = state;
    bool has_samples = go_suite_has_samples(suite);
    if (has_samples)
        write_configuration(w, sink, suite);
    if (has_samples || tc_totals_are_red(tc_suite_totals(suite)))
        for (const tc_case *test = tc_suite_first_case(suite); test; test = tc_case_next(test))
            write_case(w, sink, test);
    go_print_package(&w->line, suite, (tc_str){0});
    send(&w->line, sink);
}

static void on_release(void *state) {
    writer *w = state;
    tc_buf_free(&w->name);
    tc_buf_free(&w->line);
    tc_buf_free(&w->configuration);
}

const tc_writer gobench_writer = {
    .name = "gobench",
    .summary = "Go benchmark results, for benchstat",
    .help = "Every sample with its configuration, and a line for each failure and each package.",
    .extensions = "bench",
    .state_size = sizeof(writer),
    .suite = on_suite,
    .release = on_release,
};
