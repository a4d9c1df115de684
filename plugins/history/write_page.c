/* The history as a page that reads well with scripts and styles blocked. Its script replaces the
 * table with a grid of all tests. */
#include "wording.h"

#include "common/page.h"

/* Pass rates are in hundredths of a percent. */
enum { WHOLE = 10000, CHART_HEIGHT = 1000 };

static void write_header(struct report *report, tc_sink *sink) {
    bool broken = report->labelled[LABEL_BROKEN];
    bool unsteady = report->labelled[LABEL_FLAKY] || report->slower;
    page_begin(sink, TC_STR("Test history"), broken);
    tc_sink_printf(sink, "<header class=\"%s\">\n", broken ? "fail" : unsteady ? "flaky" : "pass");
    tc_sink_puts(sink, "<p id=\"title\">Test history</p>\n");
    page_wrap(sink, "<h1>", wording_verdict(report), "</h1>\n");
    page_wrap(sink, "<p class=\"muted\">", wording_extent(report), "</p>\n</header>\n");
}

/* Rounded down, so that a red run never shows 100%; -1 if the run has no evidence. */
static int pass_rate(const struct run *run) {
    uint64_t all = run->passed + run->failed;
    return all ? (int)(run->passed * WHOLE / all) : -1;
}

static void write_rate(tc_sink *sink, const char *before, int rate, const char *after) {
    tc_digits room;
    tc_sink_printf(sink, "%s%s%%%s", before, tc_format_number(&room, rate / 100.0).ptr, after);
}

/* One unit of width for each run. Attributes draw it, since no content policy blocks those. */
static void write_curve(const struct runs *runs, tc_sink *sink, int lowest) {
    tc_sink_printf(sink,
                   "<svg width=\"100%%\" height=\"96\" viewBox=\"0 -30 %zu %d\" role=\"img\" "
                   "aria-label=\"The pass rate of each run\" preserveAspectRatio=\"none\">"
                   "<path fill=\"none\" stroke=\"#2da562\" stroke-width=\"2\" "
                   "vector-effect=\"non-scaling-stroke\" d=\"",
                   runs->count, CHART_HEIGHT + 60);
    bool joined = false;
    for (size_t i = 0; i < runs->count; i++) {
        int rate = pass_rate(&runs->items[i]);
        if (rate >= 0)
            tc_sink_printf(sink, "%c%zu %dh1", joined ? 'L' : 'M', i,
                           (WHOLE - rate) * CHART_HEIGHT / (WHOLE - lowest));
        joined = rate >= 0;
    }
    tc_sink_puts(sink, "\"/></svg>\n");
}

static void write_chart(const struct runs *runs, tc_sink *sink) {
    int lowest = WHOLE, latest = -1;
    for (size_t i = 0; i < runs->count; i++) {
        int rate = pass_rate(&runs->items[i]);
        latest = rate < 0 ? latest : rate;
        lowest = rate >= 0 && rate < lowest ? rate : lowest;
    }
    if (latest < 0)
        return;
    lowest = lowest == WHOLE ? 0 : lowest;
    write_rate(sink, "<section id=\"rate\" class=\"card\">\n<h2>Pass rate <small>", latest,
               " in the latest run</small></h2>\n<div class=\"chart\">\n");
    tc_sink_puts(sink, "<small class=\"top\">100%</small>\n");
    write_curve(runs, sink, lowest);
    write_rate(sink, "<small class=\"bottom\">", lowest, "</small>\n");
    page_wrap(sink, "<p class=\"axis\"><small>", runs->items[0].short_name, "</small>");
    page_wrap(sink, " <small>", runs->items[runs->count - 1].short_name, "</small>");
    tc_sink_puts(sink, "</p>\n</div>\n</section>\n");
}

static void write_rows(struct report *report, tc_sink *sink) {
    static const struct {
        const char *class_name, *open, *close;
    } markup[] = {[COLUMN_WORD] = {"", "<span class=\"badge\">", "</span>"},
                  [COLUMN_NUMBER] = {" class=\"number\"", "", ""},
                  [COLUMN_STRIP] = {"", "<code>", "</code>"},
                  [COLUMN_TEXT] = {"", "", ""}};
    const struct column *end = wording_columns + COLUMN_COUNT;
    tc_sink_puts(sink, "<div class=\"plain\">\n<table>\n<thead><tr>");
    for (const struct column *column = wording_columns; column < end; column++)
        tc_sink_printf(sink, "<th%s>%s</th>", markup[column->type].class_name, column->title);
    tc_sink_puts(sink, "</tr></thead>\n<tbody>\n");
    for (size_t i = 0; i < report->notable && i < LISTED_ROWS; i++) {
        const struct row *row = &report->rows[i];
        tc_sink_printf(sink, "<tr class=\"%s\">",
                       row->label == LABEL_STABLE ? "slower" : wording_label(row->label));
        for (const struct column *column = wording_columns; column < end; column++) {
            tc_sink_printf(sink, "<td%s>", markup[column->type].class_name);
            page_wrap(sink, markup[column->type].open, wording_cell(report, row, column),
                      markup[column->type].close);
            tc_sink_puts(sink, "</td>");
        }
        tc_sink_puts(sink, "</tr>\n");
    }
    tc_sink_puts(sink, "</tbody>\n</table>\n");
    page_wrap(sink, "<p>", wording_rest(report, report->notable, LISTED_ROWS, "test"), "</p>\n");
    tc_sink_printf(sink, "<pre class=\"muted\">%s</pre>\n</div>\n", wording_legend);
}

static void write_causes(struct report *report, tc_sink *sink) {
    tc_sink_puts(sink, "<section id=\"causes\" class=\"card\">\n<h2>Failures by cause</h2>\n<ol "
                       "class=\"causes\">\n");
    for (size_t i = 0; i < report->causes.count && i < LISTED_CAUSES; i++) {
        const struct cause *cause = &report->causes.items[i];
        tc_sink_printf(sink, "<li class=\"%s\">", cause->recent ? "fail" : "skip");
        page_wrap(sink, "<code>", cause->message, "</code>");
        page_wrap(sink, "<p class=\"muted\">", wording_cause(report, cause), "</p>");
        page_wrap(sink, "<details class=\"muted\"><summary>Shuffle seeds</summary>",
                  wording_seeds(report, cause->seeds), "</details>");
        tc_sink_puts(sink, "</li>\n");
    }
    tc_sink_puts(sink, "</ol>\n");
    page_wrap(sink, "<p>", wording_rest(report, report->causes.count, LISTED_CAUSES, "cause"),
              "</p>\n");
    tc_sink_puts(sink, "</section>\n");
}

void report_write_page(struct report *report, tc_sink *sink) {
    write_header(report, sink);
    tc_sink_puts(sink, "<main>\n");
    write_chart(&report->runs, sink);
    tc_sink_puts(sink, "<section id=\"tests\" class=\"card\">\n<h2>Tests</h2>\n");
    if (report->notable)
        write_rows(report, sink);
    else
        tc_sink_puts(sink, "<p class=\"plain\">No test needs attention.</p>\n");
    tc_sink_puts(sink, "</section>\n");
    if (report->causes.count)
        write_causes(report, sink);
    tc_sink_puts(sink, "</main>\n");
    tc_sink *data = tc_spool_new();
    if (data) {
        report_write_data(report, data);
        page_data(sink, "data", data);
    }
    tc_spool_free(data);
    page_end(sink);
}
