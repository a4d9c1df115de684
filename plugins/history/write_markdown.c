/* The history as GitHub's Markdown. */
#include "wording.h"

#include "common/markdown.h"

static void write_rows(struct report *report, tc_sink *sink) {
    const struct column *end = wording_columns + COLUMN_COUNT;
    for (const struct column *column = wording_columns; column < end; column++)
        tc_sink_printf(sink, "| %s ", column->title);
    tc_sink_puts(sink, "|\n");
    for (const struct column *column = wording_columns; column < end; column++)
        tc_sink_puts(sink, column->type == COLUMN_NUMBER ? "| --: " : "| --- ");
    tc_sink_puts(sink, "|\n");
    for (size_t i = 0; i < report->notable && i < LISTED_ROWS; i++) {
        for (const struct column *column = wording_columns; column < end; column++) {
            bool code = column->type == COLUMN_TEXT || column->type == COLUMN_STRIP;
            tc_sink_puts(sink, "| ");
            (code ? markdown_write_cell
                  : tc_sink_write)(sink, wording_cell(report, &report->rows[i], column));
            tc_sink_puts(sink, " ");
        }
        tc_sink_puts(sink, "|\n");
    }
    tc_str rest = wording_rest(report, report->notable, LISTED_ROWS, "test");
    tc_sink_printf(sink, "\n%.*s%s`%s`\n", TC_ARG(rest), rest.len ? "\n\n" : "", wording_legend);
}

static void write_item(tc_sink *sink, const char *before, tc_str text) {
    if (!text.len)
        return;
    tc_sink_puts(sink, before);
    markdown_write_code(sink, text);
    tc_sink_puts(sink, "\n");
}

static void write_causes(struct report *report, tc_sink *sink) {
    tc_sink_puts(sink, "\n### Failures by cause\n\n");
    for (size_t i = 0; i < report->causes.count && i < LISTED_CAUSES; i++) {
        const struct cause *cause = &report->causes.items[i];
        write_item(sink, "- ", cause->message);
        write_item(sink, "  - ", wording_cause(report, cause));
        write_item(sink, "  - shuffle seeds: ", wording_seeds(report, cause->seeds));
    }
    tc_str rest = wording_rest(report, report->causes.count, LISTED_CAUSES, "cause");
    if (rest.len)
        tc_sink_printf(sink, "\n%.*s\n", TC_ARG(rest));
}

void report_write_markdown(struct report *report, tc_sink *sink) {
    tc_str verdict = wording_verdict(report);
    tc_sink_printf(sink, "## Test history: %.*s\n\n", TC_ARG(verdict));
    tc_sink_write(sink, wording_extent(report));
    tc_sink_puts(sink, report->notable ? ".\n\n" : ".\n");
    if (report->notable)
        write_rows(report, sink);
    if (report->causes.count)
        write_causes(report, sink);
}
