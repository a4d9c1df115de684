/* Failures, grouped by cause in folded blocks. */
#include "page.h"

/* Room for the tags and the count around a cause. */
#define FRAME_SIZE 128

struct cause {
    uint64_t count, listed;
    tc_buf text; /* the first test's name and message for the summary, and then the tests */
    size_t name_end, message_end;
    struct cause *next;
};

static void name_draft(struct page *page, const tc_suite *suite, const tc_case *test) {
    tc_sink *draft = page->draft;
    tc_sink_puts(draft, tc_case_status(test) == TC_ERROR ? "**Error** " : "**Failed** ");
    markdown_write_code(draft, budget_clip(page, summary_name(suite, test, &page->scratch)));
    tc_sink_puts(draft, " in ");
    markdown_write_code(draft, budget_clip(page, tc_suite_name(suite)));
    tc_location location = tc_case_location(test);
    if (location.file.len) {
        page->scratch.len = 0;
        tc_buf_append(&page->scratch, location.file);
        if (location.line > 0)
            tc_buf_printf(&page->scratch, ":%" PRId64, location.line);
        tc_sink_puts(draft, " at ");
        markdown_write_code(draft, budget_clip(page, tc_buf_str(&page->scratch)));
    }
    if (tc_case_attempt_count(test) > 1)
        tc_sink_printf(draft, ", %zu attempts", tc_case_attempt_count(test));
    tc_sink_puts(draft, tc_case_flags(test) & TC_CASE_FLAKY ? ", flaky\n\n" : "\n\n");
}

/* One long output must not use up the share of all. */
static void output_draft(struct page *page, const tc_case *test) {
    tc_text text = tc_text_limit(tc_case_text(test, TC_ALL_TEXT), (uint64_t)page->max_size / 32);
    tc_str message = tc_case_message(test);
    if (summary_text_lacks(text, message))
        tc_sink_printf(page->draft, "    %.*s\n", TC_ARG(message));
    markdown_write_block(page->draft, text);
}

/* Starts a group with its first test. NULL if there is no room for it. */
static struct cause *cause_add(struct page *page, tc_str key, const tc_suite *suite,
                               const tc_case *test) {
    struct cause first = {0};
    markdown_write_html(page->draft, budget_clip(page, tc_case_name(test)));
    first.name_end = tc_sink_size(page->draft);
    tc_sink_puts(page->draft, ": ");
    markdown_write_html(page->draft, budget_clip(page, tc_case_message(test)));
    first.message_end = tc_sink_size(page->draft);
    name_draft(page, suite, test);
    if (!budget_keep(page, FIRST_NAMES, &first.text, FRAME_SIZE))
        return NULL;
    struct cause *cause = tc_arena_alloc(&page->arena, sizeof *cause);
    if (!cause) {
        tc_buf_free(&first.text);
        return NULL;
    }
    *cause = first;
    *(page->last_cause ? &page->last_cause->next : &page->first_cause) = cause;
    page->last_cause = cause;
    tc_map_put(&page->causes, tc_arena_copy(&page->arena, key), cause);
    return cause;
}

void failures_add(struct page *page, const tc_suite *suite, const tc_case *test) {
    tc_case_cause(test, &page->key);
    tc_str key = tc_buf_str(&page->key);
    struct cause *cause = tc_map_get(&page->causes, key);
    if (!cause)
        cause = cause_add(page, key, suite, test);
    if (!cause)
        return;
    if (cause->count++) {
        name_draft(page, suite, test);
        if (!budget_keep(page, LATER_NAMES, &cause->text, 0))
            return;
    }
    output_draft(page, test);
    budget_keep(page, cause->listed++ ? LATER_OUTPUTS : FIRST_OUTPUTS, &cause->text, 0);
}

void failures_write(const struct page *page, tc_sink *sink) {
    if (page->first_cause)
        tc_sink_puts(sink, "### Failures\n\n");
    for (const struct cause *cause = page->first_cause; cause; cause = cause->next) {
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

void failures_free(struct page *page) {
    for (struct cause *cause = page->first_cause; cause; cause = cause->next)
        tc_buf_free(&cause->text);
    tc_map_free(&page->causes);
    tc_arena_free(&page->arena);
    tc_buf_free(&page->key);
}
