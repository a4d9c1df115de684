/* Writing users' text into GitHub's Markdown, where it must stay text. */
#include "markdown.h"

/* GitHub does not recognise a code span between more than 80 backticks. */
#define TICK_LIMIT 64

/* The shortest run of backticks that is not in the text, or TICK_LIMIT. */
static size_t ticks_unused(tc_str text) {
    bool used[TICK_LIMIT] = {false};
    size_t run = 0;
    for (size_t at = 0; at <= text.len; at++) {
        if (at < text.len && text.ptr[at] == '`') {
            run++;
            continue;
        }
        used[run < TICK_LIMIT ? run : 0] = true;
        run = 0;
    }
    size_t count = 1;
    while (count < TICK_LIMIT && used[count])
        count++;
    return count;
}

static void span_write(tc_sink *sink, tc_str text, const char *pipe) {
    if (!text.len)
        return;
    size_t count = ticks_unused(text);
    if (count == TICK_LIMIT) {
        markdown_write_html(sink, text);
        return;
    }
    char ticks[TICK_LIMIT] = {0};
    memset(ticks, '`', count);
    /* A span sheds one space at each end. */
    bool padded = strchr("` ", text.ptr[0]) || strchr("` ", text.ptr[text.len - 1]);
    tc_sink_printf(sink, "%s%s", ticks, padded ? " " : "");
    tc_str before;
    while (tc_str_cut(text, TC_STR("|"), &before, &text))
        tc_sink_printf(sink, "%.*s%s", TC_ARG(before), pipe);
    tc_sink_printf(sink, "%.*s%s%s", TC_ARG(before), padded ? " " : "", ticks);
}

void markdown_write_code(tc_sink *sink, tc_str text) { span_write(sink, text, "|"); }

void markdown_write_cell(tc_sink *sink, tc_str text) { span_write(sink, text, "\\|"); }

void markdown_write_html(tc_sink *sink, tc_str text) {
    tc_sink_puts(sink, "<code>");
    for (size_t at = 0; at < text.len; at++) {
        if (strchr("<>&\\`*_~[]|", text.ptr[at]))
            tc_sink_printf(sink, "&#%d;", text.ptr[at]);
        else
            tc_sink_write(sink, tc_str_make(text.ptr + at, 1));
    }
    tc_sink_puts(sink, "</code>");
}

/* Indented, because no fence is safe: 255 backticks close one of any length. */
void markdown_write_block(tc_sink *sink, tc_text text) {
    tc_sink_write_text(sink, text, TC_PLAIN, TC_STR("    "));
    tc_sink_puts(sink, "\n");
}
