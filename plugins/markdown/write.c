/* The markdown format: a verdict and tables, for job summaries and pull requests. */
#include "page.h"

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

static void cell_draft(struct page *page, tc_str text) {
    tc_sink_puts(page->draft, "| ");
    markdown_write_cell(page->draft, budget_clip(page, text));
    tc_sink_puts(page->draft, " ");
}

static void row_keep(struct page *page, enum kind kind) {
    tc_sink_puts(page->draft, "|\n");
    budget_keep(page, kind, &page->shares[kind].rows, 0);
}

static void suite_row_add(struct page *page, const tc_suite *suite) {
    const tc_totals *totals = tc_suite_totals(suite);
    bool red = tc_totals_are_red(totals);
    tc_sink_puts(page->draft, red ? "| ❌ " : "| ✅ ");
    cell_draft(page, tc_suite_name(suite));
    const uint64_t counts[] = {totals->passed, totals->failed, totals->errors, totals->skipped};
    tc_digits digits;
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        tc_sink_printf(page->draft, "| %s ",
                       counts[i] ? tc_format_int(&digits, (int64_t)counts[i]).ptr : "");
    tc_str time = tc_suite_flags(suite) & TC_SUITE_CACHED
                      ? TC_STR("cached")
                      : tc_format_duration(&digits, tc_suite_duration(suite));
    tc_sink_printf(page->draft, "| %.*s ", TC_ARG(time));
    row_keep(page, red ? RED_SUITES : GREEN_SUITES);
}

static void test_row_add(struct page *page, enum kind kind, const tc_suite *suite,
                         const tc_case *test) {
    cell_draft(page, summary_name(suite, test, &page->scratch));
    cell_draft(page, tc_suite_name(suite));
    cell_draft(page, kind == BENCHMARKS ? summary_medians(test, &page->scratch)
                                        : tc_attempt_message(summary_failed_attempt(test)));
    row_keep(page, kind);
}

static void page_begin(void *state, tc_sink *sink) {
    struct page *page = state;
    page->draft = tc_spool_new();
    if (page->max_size < MIN_SIZE)
        tc_sink_fail(sink, "markdown.max-size must be at least %d", MIN_SIZE);
}

static void page_suite(void *state, tc_sink *sink, const tc_suite *suite) {
    struct page *page = state;
    suite_row_add(page, suite);
    for (const tc_case *test = tc_suite_first_result(suite); test;
         test = tc_case_next_result(test)) {
        if (tc_status_is_failure(tc_case_status(test)))
            failures_add(page, suite, test);
        else if (tc_case_flags(test) & TC_CASE_FLAKY)
            test_row_add(page, FLAKY, suite, test);
        else if (tc_case_status(test) == TC_SKIP)
            test_row_add(page, SKIPS, suite, test);
        if (tc_case_samples(test))
            test_row_add(page, BENCHMARKS, suite, test);
    }
}

static void folded_write(const struct page *page, tc_sink *sink, const struct table *table) {
    const struct share *share = &page->shares[table->kind];
    uint64_t count = share->kept + share->left_out;
    if (!share->kept)
        return;
    tc_sink_printf(sink, "<details><summary>%" PRIu64 " %s%s</summary>\n\n%s", count, table->noun,
                   summary_plural(count), table->columns);
    tc_sink_write(sink, tc_buf_str(&share->rows));
    tc_sink_puts(sink, "\n</details>\n\n");
}

static void suites_write(const struct page *page, tc_sink *sink) {
    const struct share *red = &page->shares[RED_SUITES], *green = &page->shares[GREEN_SUITES];
    bool folded = green->kept > OPEN_ROWS;
    if (red->kept || (green->kept && !folded)) {
        tc_sink_puts(sink, suite_columns);
        tc_sink_write(sink, tc_buf_str(&red->rows));
        if (!folded)
            tc_sink_write(sink, tc_buf_str(&green->rows));
        tc_sink_puts(sink, "\n");
    }
    if (folded)
        folded_write(page, sink, &(struct table){GREEN_SUITES, "passed suite", suite_columns});
}

static void page_end(void *state, tc_sink *sink, const tc_totals *totals) {
    struct page *page = state;
    tc_sink_puts(sink, tc_totals_are_red(totals) ? "## ❌ Tests failed" : "## ✅ Tests passed");
    tc_sink_puts(sink, "\n\n**");
    summary_write_counts(sink, totals);
    tc_sink_puts(sink, "** · ");
    summary_write_size(sink, totals);
    tc_sink_puts(sink, "\n\n");
    budget_write_note(page, sink);
    suites_write(page, sink);
    failures_write(page, sink);
    bool headed = !page->first_cause;
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        if (!headed && page->shares[tables[i].kind].kept) {
            tc_sink_puts(sink, "### Other results\n\n");
            headed = true;
        }
        folded_write(page, sink, &tables[i]);
    }
}

static void page_release(void *state) {
    struct page *page = state;
    failures_free(page);
    for (int kind = 0; kind < KIND_COUNT; kind++)
        tc_buf_free(&page->shares[kind].rows);
    tc_spool_free(page->draft);
    tc_buf_free(&page->scratch);
    tc_buf_free(&page->clipped);
}

static const tc_option options[] = {
    {"max-size", TC_OPTION_INT, offsetof(struct page, max_size), "1048576",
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
    .state_size = sizeof(struct page),
    .begin = page_begin,
    .suite = page_suite,
    .end = page_end,
    .release = page_release,
};

TC_PLUGIN(NULL, TC_WRITERS(&writer));
