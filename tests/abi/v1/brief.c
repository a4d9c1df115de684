/* A sample writer: a plain-text brief for a chat channel or a mail, with the verdict first.
 *
 *     RED: 1 of 4 tests failed
 *
 *     power-supply: ripple under load (1.25s)
 *       ripple is 61 mV, limit 50 mV
 *       | measured 61 mV at 2 A
 *
 * To start your own, copy this file, rename the format, and rewrite brief_suite and brief_end. */
#include <testconv/plugin.h>

/* One for each output. The core allocates it zeroed, and fills in the options. */
struct brief {
    int64_t output_size;
    tc_sink *body;
};

/* The totals come last but are written first, so the body waits in a spool. */
static void brief_begin(void *state, tc_sink *sink) {
    struct brief *brief = state;
    brief->body = tc_spool_new();
}

/* Names and messages are one clean line each. Output may hold anything and be of any size, so it
 * is streamed through a filter. */
static void brief_failure(struct brief *brief, const tc_suite *suite, const tc_case *test) {
    tc_digits room;
    tc_str time = tc_format_duration(&room, tc_case_duration(test));
    tc_sink_printf(brief->body, "\n%.*s: %.*s", TC_ARG(tc_suite_name(suite)),
                   TC_ARG(tc_case_name(test)));
    if (time.len)
        tc_sink_printf(brief->body, " (%.*s)", TC_ARG(time));
    tc_sink_printf(brief->body, "\n  %.*s\n", TC_ARG(tc_case_message(test)));
    tc_text output = tc_text_limit(tc_case_text(test, TC_ALL_TEXT), (uint64_t)brief->output_size);
    tc_sink_write_text(brief->body, output, TC_PLAIN, TC_STR("  | "));
}

/* The "results" are the cases that count, so a parent is not listed beside its subtests. */
static void brief_suite(void *state, tc_sink *sink, const tc_suite *suite) {
    for (const tc_case *test = tc_suite_first_result(suite); test; test = tc_case_next_result(test))
        if (tc_status_is_failure(tc_case_status(test)))
            brief_failure(state, suite, test);
}

/* Writes need no checking: the core reports a failed one, and keeps the old report. */
static void brief_end(void *state, tc_sink *sink, const tc_totals *totals) {
    struct brief *brief = state;
    tc_sink_printf(
        sink, "%s: %llu of %llu tests failed\n", tc_totals_are_red(totals) ? "RED" : "GREEN",
        (unsigned long long)totals->failed + totals->errors, (unsigned long long)totals->cases);
    tc_spool_copy(brief->body, sink);
}

static void brief_release(void *state) {
    struct brief *brief = state;
    tc_spool_free(brief->body);
}

static const tc_option brief_options[] = {
    {"output", TC_OPTION_INT, offsetof(struct brief, output_size), "400",
     "bytes of output to show for each failure; 0 shows all", NULL},
    {0},
};

static const tc_writer brief_writer = {
    .name = "brief",
    .summary = "the verdict and the failures, as plain text",
    .extensions = "brief",
    .options = brief_options,
    .state_size = sizeof(struct brief),
    .begin = brief_begin,
    .suite = brief_suite,
    .end = brief_end,
    .release = brief_release,
};

TC_PLUGIN(NULL, TC_WRITERS(&brief_writer));
