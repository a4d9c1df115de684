/* Failures, grouped by cause in folded blocks. */
#include "report.h"

/* Room for the tags and the count around a cause. */
#define FRAME_SIZE 128

struct cause {
    uint64_t count, listed;
    tc_buf text; /* the first test's name and message for the summary, and then the tests */
    size_t name_end, message_end;
    struct cause *next;
};

static void name_draft(struct report *report, const tc_suite *suite, const tc_case *test) {
    tc_sink *draft = report->draft;
    tc_sink_puts(draft, tc_case_status(test) == TC_ERROR ? "**Error** " : "**Failed** ");
    markdown_write_code(draft, budget_clip(report, summary_name(suite, test, &report->scratch)));
    tc_sink_puts(draft, " in ");
    markdown_write_code(draft, budget_clip(report, tc_suite_name(suite)));
    tc_location location = tc_case_location(test);
    if (location.file.len) {
        report->scratch.len = 0;
        tc_buf_append(&report->scratch, location.file);
        if (location.line > 0)
            tc_buf_printf(&report->scratch, ":%" PRId64, location.line);
        tc_sink_puts(draft, " at ");
        markdown_write_code(draft, budget_clip(report, tc_buf_str(&report->scratch)));
    }
    if (tc_case_attempt_count(test) > 1)
        tc_sink_printf(draft, ", %zu attempts", tc_case_attempt_count(test));
    tc_sink_puts(draft, tc_case_flags(test) & TC_CASE_FLAKY ? ", flaky\n\n" : "\n\n");
}

/* One long output must not use up the share of all. */
static void output_draft(struct report *report, const tc_case *test) {
    tc_text text = tc_text_limit(tc_case_text(test, TC_ALL_TEXT), (uint64_t)report->max_size / 32);
    tc_str message = tc_case_message(test);
    if (summary_text_lacks(text, message))
        tc_sink_printf(report->draft, "    %.*s\n", TC_ARG(message));
    markdown_write_block(report->draft, text);
}

/* Starts a group with its first test. NULL if there is no room for it. */
static struct cause *cause_add(struct report *report, tc_str key, const tc_suite *suite,
                               const tc_case *test) {
    struct cause first = {0};
    markdown_write_html(report->draft, budget_clip(report, tc_case_name(test)));
    first.name_end = tc_sink_size(report->draft);
    tc_sink_puts(report->draft, ": ");
    markdown_write_html(report->draft, budget_clip(report, tc_case_message(test)));
    first.message_end = tc_sink_size(report->draft);
    name_draft(report, suite, test);
    if (!budget_keep(report, FIRST_NAMES, &first.text, FRAME_SIZE))
        return NULL;
    struct cause *cause = tc_arena_alloc(&report->arena, sizeof *cause);
    if (!cause) {
        tc_buf_free(&first.text);
        return NULL;
    }
    *cause = first;
    *(report->last_cause ? &report->last_cause->next : &report->first_cause) = cause;
    report->last_cause = cause;
    tc_map_put(&report->causes, tc_arena_copy(&report->arena, key), cause);
    return cause;
}

void failure_list_add(struct report *report, const tc_suite *suite, const tc_case *test) {
    tc_case_cause(test, &report->key);
    tc_str key = tc_buf_str(&report->key);
    struct cause *cause = tc_map_get(&report->causes, key);
    if (!cause)
        cause = cause_add(report, key, suite, test);
    if (!cause)
        return;
    if (cause->count++) {
        name_draft(report, suite, test);
        if (!budget_keep(report, LATER_NAMES, &cause->text, 0))
            return;
    }
    output_draft(report, test);
    budget_keep(report, cause->listed++ ? LATER_OUTPUTS : FIRST_OUTPUTS, &cause->text, 0);
}

void failure_list_write(const struct report *report, tc_sink *sink) {
    if (report->first_cause)
        tc_sink_puts(sink, "### Failures\n\n");
    for (const struct cause *cause = report->first_cause; cause; cause = cause->next) {
        tc_str text = tc_buf_str(&cause->text);
        tc_sink_puts(sink, "<details><summary>");
        tc_sink_write(sink, tc_str_head(text, cause->name_end));
        if (cause->count > 1)
            tc_sink_printf(sink, " and %" PRIu64 " more", cause->count - 1);
        tc_sink_write(sink, tc_str_skip(tc_str_head(text, cause->message_end), cause->name_end));
        tc_sink_puts(sink, "</summary>\n\n");
        tc_sink_write(sink, tc_str_skip(text, cause->message_end));
        if (cause->listed < cause->count)
            tc_sink_printf(sink, "%" PRIu64 " left out.\n\n", cause->count - cause->listed);
        tc_sink_puts(sink, "</details>\n\n");
    }
}

void failure_list_free(struct report *report) {
    for (struct cause *cause = report->first_cause; cause; cause = cause->next)
        tc_buf_free(&cause->text);
    tc_map_free(&report->causes);
    tc_arena_free(&report->arena);
    tc_buf_free(&report->key);
}
