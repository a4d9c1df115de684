/* The github format: workflow commands that annotate the file and line of each failure. */
#include <inttypes.h>
#include <testconv/plugin.h>

#include "common/summary.h"
#include "common/terminal.h"

/* GitHub cuts a message at 4,096 characters, which would lose the end of the output. */
#define OUTPUT_LIMIT 2800

struct github {
    tc_buf name, output, line;
};

static void escaped_append(tc_buf *line, tc_str text, const char *special) {
    for (size_t at = 0; at < text.len; at++) {
        if (strchr(special, text.ptr[at]))
            tc_buf_printf(line, "%%%02X", text.ptr[at]);
        else
            tc_buf_append(line, tc_str_make(text.ptr + at, 1));
    }
}

static void property_append(tc_buf *line, tc_str text) { escaped_append(line, text, "%\r\n:,"); }

static void data_append(tc_buf *line, tc_str text) { escaped_append(line, text, "%\r\n"); }

static void location_append(tc_buf *line, tc_location location) {
    if (!location.file.len)
        return;
    tc_buf_append(line, TC_STR("file="));
    property_append(line, location.file);
    if (location.line > 0)
        tc_buf_printf(line, ",line=%" PRId64, location.line);
    tc_buf_append(line, TC_STR(","));
}

static void annotation_write(struct github *github, tc_sink *sink, const tc_suite *suite,
                             const tc_case *test) {
    bool failed = tc_status_is_failure(tc_case_status(test));
    const tc_attempt *attempt = tc_case_telling_attempt(test);
    tc_buf *line = &github->line;
    line->len = 0;
    location_append(line, tc_attempt_location(attempt));
    tc_buf_append(line, failed ? TC_STR("title=") : TC_STR("title=Flaky%3A "));
    property_append(line, summary_name(suite, test, &github->name));
    tc_buf_append(line, TC_STR(" in "));
    property_append(line, tc_suite_name(suite));
    tc_buf_append(line, TC_STR("::"));
    tc_str message = tc_attempt_message(attempt);
    data_append(line, message.len ? message : TC_STR("passed on a rerun"));

    github->output.len = 0;
    tc_text text = tc_text_limit(tc_case_text(test, TC_ALL_TEXT), OUTPUT_LIMIT);
    tc_text_copy(text, TC_PLAIN, &github->output);
    tc_str output = tc_str_trim(tc_buf_str(&github->output));
    if (output.len && !tc_str_equal(output, message)) {
        data_append(line, TC_STR("\n\n"));
        data_append(line, output);
    }
    tc_sink_puts(sink, failed ? "::error " : "::warning ");
    terminal_write(sink, tc_buf_str(line));
    tc_sink_puts(sink, "\n");
}

static void github_suite(void *state, tc_sink *sink, const tc_suite *suite) {
    for (const tc_case *test = tc_suite_first_result(suite); test; test = tc_case_next_result(test))
        if (tc_status_is_failure(tc_case_status(test)) || (tc_case_flags(test) & TC_CASE_FLAKY))
            annotation_write(state, sink, suite, test);
}

static void github_release(void *state) {
    struct github *github = state;
    tc_buf_free(&github->name);
    tc_buf_free(&github->output);
    tc_buf_free(&github->line);
}

static const tc_writer writer = {
    .name = "github",
    .summary = "GitHub Actions annotations",
    .help = "An error for each failure and a warning for each test that passed on a rerun, at its\n"
            "file and line. -o github:/dev/stderr leaves standard output to the console.",
    .state_size = sizeof(struct github),
    .suite = github_suite,
    .release = github_release,
};

TC_PLUGIN(NULL, TC_WRITERS(&writer));
