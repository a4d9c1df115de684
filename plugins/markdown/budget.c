/* Keeps the page within markdown.max-size, and says what that cost. */
#include "report.h"

#define LINE_LIMIT 300

/* The percentages leave a tenth for the verdict, the headings and the note. */
static const struct {
    unsigned percent;
    const char *noun;
} kinds[KIND_COUNT] = {
    [RED_SUITES] = {7, "failed suite"},
    [GREEN_SUITES] = {10, "passed suite"},
    [FIRST_NAMES] = {20, "failure"},
    [FIRST_OUTPUTS] = {27, "output"},
    [LATER_NAMES] = {8, "repeated failure"},
    [LATER_OUTPUTS] = {8, "repeated output"},
    [FLAKY] = {3, "flaky test"},
    [SKIPS] = {4, "skipped test"},
    [BENCHMARKS] = {3, "benchmark"},
};

tc_str budget_clip(struct report *report, tc_str text) {
    if (text.len <= LINE_LIMIT)
        return text;
    report->clipped.len = 0;
    tc_buf_printf(&report->clipped, "%.*s…", TC_ARG(tc_str_clip(text, LINE_LIMIT)));
    return tc_buf_str(&report->clipped);
}

bool budget_keep(struct report *report, enum kind kind, tc_buf *to, size_t extra) {
    struct share *share = &report->shares[kind];
    uint64_t size = tc_sink_size(report->draft);
    bool fits =
        share->used + size + extra <= (uint64_t)report->max_size / 100 * kinds[kind].percent;
    if (fits) {
        tc_spool_read(report->draft, 0, size, tc_buf_take_chunk, to);
        share->used += size + extra;
        share->kept++;
    } else {
        share->left_out++;
    }
    tc_spool_clear(report->draft);
    return fits;
}

void budget_write_note(const struct report *report, tc_sink *sink) {
    bool begun = false;
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        uint64_t count = report->shares[kind].left_out;
        if (!count)
            continue;
        tc_sink_printf(sink, "%s %" PRIu64 " %s%s",
                       begun ? "," : "> Left out to keep within the size limit:", count,
                       kinds[kind].noun, summary_plural(count));
        begun = true;
    }
    if (begun)
        tc_sink_puts(sink, ".\n\n");
}
