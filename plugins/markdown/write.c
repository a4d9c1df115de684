/* The markdown format: a verdict and tables, for job summaries and pull requests. */
#include "report.h"

/* With more passed suites than this, they are folded away so that the failures stay in sight. */
#define OPEN_ROWS 20

static const char suite_columns[] = "| | Suite | Passed | Failed | Errors | Skipped | Time |\n"
                                    "| --- | --- | --: | --: | --: | --: | --: |\n";

static const struct table {
    enum kind kind;
    const char *noun, *columns;
} tables[] = {
    {FLAKY, "flaky test", "| Test | Suite | First failure |\n| --- | --- | --- |\n"},
    {SKIPS, "skipped test", "| Test | Suite | Reason |\n| --- | --- | --- |\n"},
    {BENCHMARKS, "benchmark", "| Benchmark | Suite | Median |\n| --- | --- | --- |\n"},
};

static void cell_draft(struct report *report, tc_str text) {
    tc_sink_puts(report->draft, "| ");
    markdown_write_cell(report->draft, budget_clip(report, text));
    tc_sink_puts(report->draft, " ");
}

static void row_keep(struct report *report, enum kind kind) {
    tc_sink_puts(report->draft, "|\n");
    budget_keep(report, kind, &report->shares[kind].rows, 0);
}

static void suite_row_add(struct report *report, const tc_suite *suite) {
    const tc_totals *totals = tc_suite_totals(suite);
    bool red = tc_totals_are_red(totals);
    tc_sink_puts(report->draft, red ? "| ❌ " : "| ✅ ");
    cell_draft(report, tc_suite_name(suite));
    const uint64_t counts[] = {totals->passed, totals->failed, totals->errors, totals->skipped};
    tc_digits digits;
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        tc_sink_printf(report->draft, "| %s ",
                       counts[i] ? tc_format_int(&digits, (int64_t)counts[i]).ptr : "");
    tc_str time = tc_suite_flags(suite) & TC_SUITE_CACHED
                      ? TC_STR("cached")
                      : tc_format_duration(&digits, tc_suite_duration(suite));
    tc_sink_printf(report->draft, "| %.*s ", TC_ARG(time));
    row_keep(report, red ? RED_SUITES : GREEN_SUITES);
}

static void test_row_add(struct report *report, enum kind kind, const tc_suite *suite,
                         const tc_case *test) {
    cell_draft(report, summary_name(suite, test, &report->scratch));
    cell_draft(report, tc_suite_name(suite));
    cell_draft(report, kind == BENCHMARKS ? summary_medians(test, &report->scratch)
                                          : tc_attempt_message(tc_case_telling_attempt(test)));
    row_keep(report, kind);
}

static void on_begin(void *state, tc_sink *sink) {
    struct report *report = state;
    report->draft = tc_spool_new();
    if (report->max_size < MIN_SIZE)
        tc_sink_fail(sink, "markdown.max-size must be at least %d", MIN_SIZE);
}

static void on_suite(void *state, tc_sink *sink, const tc_suite *suite) {
    struct report *report = state;
    suite_row_add(report, suite);
    for (const tc_case *test = tc_suite_first_result(suite); test;
         test = tc_case_next_result(test)) {
        if (tc_status_is_failure(tc_case_status(test)))
            failure_list_add(report, suite, test);
        else if (tc_case_flags(test) & TC_CASE_FLAKY)
            test_row_add(report, FLAKY, suite, test);
        else if (tc_case_status(test) == TC_SKIP)
            test_row_add(report, SKIPS, suite, test);
        if (tc_case_samples(test))
            test_row_add(report, BENCHMARKS, suite, test);
    }
}

static void folded_write(const struct report *report, tc_sink *sink, const struct table *table) {
    const struct share *share = &report->shares[table->kind];
    uint64_t count = share->kept + share->left_out;
    if (!share->kept)
        return;
    tc_sink_printf(sink, "<details><summary>%" PRIu64 " %s%s</summary>\n\n%s", count, table->noun,
                   summary_plural(count), table->columns);
    tc_sink_write(sink, tc_buf_str(&share->rows));
    tc_sink_puts(sink, "\n</details>\n\n");
}

static void suites_write(const struct report *report, tc_sink *sink) {
    const struct share *red = &report->shares[RED_SUITES], *green = &report->shares[GREEN_SUITES];
    bool folded = green->kept > OPEN_ROWS;
    if (red->kept || (green->kept && !folded)) {
        tc_sink_puts(sink, suite_columns);
        tc_sink_write(sink, tc_buf_str(&red->rows));
        if (!folded)
            tc_sink_write(sink, tc_buf_str(&green->rows));
        tc_sink_puts(sink, "\n");
    }
    if (folded)
        folded_write(report, sink, &(struct table){GREEN_SUITES, "passed suite", suite_columns});
}

static void on_end(void *state, tc_sink *sink, const tc_totals *totals) {
    struct report *report = state;
    tc_sink_puts(sink, tc_totals_are_red(totals) ? "## ❌ Tests failed" : "## ✅ Tests passed");
    tc_sink_puts(sink, "\n\n**");
    summary_write_counts(sink, totals);
    tc_sink_puts(sink, "** · ");
    summary_write_size(sink, totals);
    tc_sink_puts(sink, "\n\n");
    budget_write_note(report, sink);
    suites_write(report, sink);
    failure_list_write(report, sink);
    bool headed = !report->first_cause;
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        if (!headed && report->shares[tables[i].kind].kept) {
            tc_sink_puts(sink, "### Other results\n\n");
            headed = true;
        }
        folded_write(report, sink, &tables[i]);
    }
}

static void on_release(void *state) {
    struct report *report = state;
    failure_list_free(report);
    for (int kind = 0; kind < KIND_COUNT; kind++)
        tc_buf_free(&report->shares[kind].rows);
    tc_spool_free(report->draft);
    tc_buf_free(&report->scratch);
    tc_buf_free(&report->clipped);
}

static const tc_option options[] = {
    {"max-size", TC_OPTION_INT, offsetof(struct report, max_size), "1048576",
     "the most bytes to write; a pull request comment takes 65536", NULL},
    {0},
};

static const tc_writer writer = {
    .name = "markdown",
    .summary = "a summary for GitHub jobs and pull requests",
    .help = "The verdict, a table of suites, and failures grouped by cause in folded blocks.\n"
            "What does not fit in markdown.max-size is left out, and counted in a note.",
    .extensions = "md|markdown",
    .options = options,
    .state_size = sizeof(struct report),
    .begin = on_begin,
    .suite = on_suite,
    .end = on_end,
    .release = on_release,
};

TC_PLUGIN(NULL, TC_WRITERS(&writer));
