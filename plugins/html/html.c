/* The html writer: one page that holds the summary and failures as HTML, and the rest as data. */
#include "common/page.h"
#include "heading.h"
#include "index.h"

#include <testconv/plugin.h>

typedef struct html {
    heading heading;
    failures failures;
    page_index index;
    outputs outputs;
} html;

static void html_begin(void *state, tc_sink *sink) {
    html *self = state;
    outputs_begin(&self->outputs);
    index_begin(&self->index, &self->outputs);
}

static void html_run(void *state, tc_sink *sink, const tc_run *run) {
    html *self = state;
    heading_add_run(&self->heading, run);
    index_add_run(&self->index, run);
}

static void html_suite(void *state, tc_sink *sink, const tc_suite *suite) {
    html *self = state;
    if (tc_suite_flags(suite) & TC_SUITE_FAILURES_ONLY)
        self->heading.failures_only = true;
    index_open_suite(&self->index, suite);
    for (const tc_case *test = tc_suite_first_case(suite); test; test = tc_case_next(test)) {
        size_t cause = 0;
        if (tc_status_is_failure(tc_case_status(test)) && tc_case_counts(test))
            cause = failures_add(&self->failures, test, self->index.cases, tc_suite_name(suite),
                                 tc_buf_str(&self->heading.run_name));
        index_add_case(&self->index, test, cause);
    }
    index_close_suite(&self->index);
}

static void html_end(void *state, tc_sink *sink, const tc_totals *totals) {
    html *self = state;
    heading_write(&self->heading, sink, totals, &self->failures);
    tc_sink_puts(sink, "<main>\n<div id=\"overview\">\n");
    failures_write(&self->failures, sink, self->heading.runs > 1);
    tc_sink_puts(sink,
                 "<p id=\"static-note\"><small>This is the summary. Where scripts may run, as "
                 "in a downloaded copy, the page also has every test, its full output, "
                 "search and charts.</small></p>\n</div>\n</main>\n");
    index_write(&self->index, sink);
    outputs_write(&self->outputs, sink);
    page_end(sink);
}

static void html_release(void *state) {
    html *self = state;
    heading_release(&self->heading);
    failures_release(&self->failures);
    index_release(&self->index);
    outputs_release(&self->outputs);
}

static const tc_option html_options[] = {
    {"title", TC_OPTION_STRING, offsetof(html, heading.title), "",
     "a heading above the verdict, and the name of the browser's tab", NULL},
    {0}};

static const tc_writer html_writer = {
    .name = "html",
    .summary = "one page with failures by cause, search and charts",
    .help = "The page is one file and makes no request. Its summary and failures are plain HTML,\n"
            "so they show where scripts and styles are blocked.",
    .extensions = "html|htm",
    .options = html_options,
    .state_size = sizeof(html),
    .begin = html_begin,
    .run = html_run,
    .suite = html_suite,
    .end = html_end,
    .release = html_release,
};

TC_PLUGIN(NULL, TC_WRITERS(&html_writer));
