/* The history writer: its options, and its choice of form. */
#include "report.h"

#include <testconv/plugin.h>

#include <strings.h>

enum form { FORM_AUTO, FORM_TABLE, FORM_HTML, FORM_MARKDOWN, FORM_CSV };

struct history {
    enum form form;
    enum grouping grouping;
    int64_t window;
    struct store store;
};

static const tc_option options[] = {
    {"window", TC_OPTION_INT, offsetof(struct history, window), "50",
     "how many of the latest runs the labels look at; 0 for all", NULL},
    {"run", TC_OPTION_CHOICE, offsetof(struct history, grouping), "input",
     "one run is each log, each folder or archive of logs, or each top-level one with all below it",
     "input|folder|top"},
    {"form", TC_OPTION_CHOICE, offsetof(struct history, form), "auto",
     "auto follows the file's extension, and gives standard output a table",
     "auto|table|html|markdown|csv"},
    {0}};

/* FORM_AUTO if the extension is none of ours. */
static enum form form_of(const char *path) {
    static const struct {
        const char *extension;
        enum form form;
    } forms[] = {{".txt", FORM_TABLE},   {".html", FORM_HTML},         {".htm", FORM_HTML},
                 {".md", FORM_MARKDOWN}, {".markdown", FORM_MARKDOWN}, {".csv", FORM_CSV}};
    const char *extension = strrchr(path, '.');
    if (!extension || strchr(extension, '/'))
        return FORM_TABLE;
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++)
        if (strcasecmp(extension, forms[i].extension) == 0)
            return forms[i].form;
    return FORM_AUTO;
}

static void history_begin(void *state, tc_sink *sink) {
    struct history *self = state;
    if (self->form == FORM_AUTO)
        self->form = form_of(tc_sink_name(sink));
    if (self->form == FORM_AUTO)
        tc_sink_fail(sink, "a history is written as .html, .md, .csv or .txt: use one of those "
                           "extensions, or set -O history.form");
}

static void history_run(void *state, tc_sink *sink, const tc_run *run) {
    store_add_run(&((struct history *)state)->store, run);
}

static void history_suite(void *state, tc_sink *sink, const tc_suite *suite) {
    store_add_suite(&((struct history *)state)->store, suite);
}

static void history_end(void *state, tc_sink *sink, const tc_totals *totals) {
    static void (*const writers[])(struct report *,
                                   tc_sink *) = {[FORM_TABLE] = report_write_table,
                                                 [FORM_HTML] = report_write_page,
                                                 [FORM_MARKDOWN] = report_write_markdown,
                                                 [FORM_CSV] = report_write_csv};
    struct history *self = state;
    struct report report = {0};
    if (report_build(&report, &self->store, self->grouping, (size_t)self->window))
        writers[self->form](&report, sink);
    report_free(&report);
}

static void history_release(void *state) { store_free(&((struct history *)state)->store); }

static const tc_writer history_writer = {
    .name = "history",
    .summary = "flaky, broken and slowing tests over many runs",
    .help = "Each input is a run:  testconv -o history:flaky.html nightly/\n"
            "Writes HTML, Markdown or CSV by the file's extension, and otherwise a table.\n"
            "Each test is gone, flaky, broken, fixed or stable, and may also be slower.",
    .flags = TC_WRITER_LOOKS_BACK,
    .options = options,
    .state_size = sizeof(struct history),
    .begin = history_begin,
    .run = history_run,
    .suite = history_suite,
    .end = history_end,
    .release = history_release};

TC_PLUGIN(NULL, TC_WRITERS(&history_writer));
