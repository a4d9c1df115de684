/* The wording that the reports for people share. */
#include "summary.h"
#include "names.h"

#include <inttypes.h>

const char *summary_plural(uint64_t count) { return count == 1 ? "" : "s"; }

void summary_write_counts(tc_sink *sink, const tc_totals *totals) {
    const struct {
        uint64_t count;
        const char *word;
    } parts[] = {{totals->failed, "failed"},
                 {totals->errors, totals->errors == 1 ? "error" : "errors"},
                 {totals->passed, "passed"},
                 {totals->skipped, "skipped"}};
    const char *separator = "";
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        if (!parts[i].count)
            continue;
        tc_sink_printf(sink, "%s%" PRIu64 " %s", separator, parts[i].count, parts[i].word);
        separator = ", ";
    }
    if (!totals->cases)
        tc_sink_puts(sink, "no tests listed");
    if (totals->flaky)
        tc_sink_printf(sink, " (%" PRIu64 " flaky)", totals->flaky);
}

void summary_write_size(tc_sink *sink, const tc_totals *totals) {
    tc_sink_printf(sink, "%" PRIu64 " test%s in %" PRIu64 " suite%s", totals->cases,
                   summary_plural(totals->cases), totals->suites, summary_plural(totals->suites));
    tc_digits digits;
    if (totals->duration != TC_UNSET)
        tc_sink_printf(sink, ", %s", tc_format_duration(&digits, totals->duration).ptr);
}

tc_str summary_name(const tc_suite *suite, const tc_case *test, tc_buf *room) {
    tc_str class = name_telling_class(tc_suite_name(suite), test), name = tc_case_name(test);
    if (!class.len)
        return name;
    room->len = 0;
    tc_buf_printf(room, "%.*s %.*s", TC_ARG(class), TC_ARG(name));
    return tc_buf_str(room);
}

/* The mean of two middle samples has digits that nothing measured. */
static double without_noise(double value) {
    bool ordinary = value >= 1e-3 && value < 1e9;
    return ordinary ? (double)(int64_t)(value * 1e6 + 0.5) / 1e6 : value;
}

tc_str summary_medians(const tc_case *test, tc_buf *room) {
    room->len = 0;
    const tc_sample *sample = tc_case_samples(test);
    for (const tc_metric *each = sample ? sample->metrics : NULL; each; each = each->next) {
        double median;
        tc_digits digits;
        if (tc_case_median(test, each->unit, &median))
            tc_buf_printf(room, "%s%s %.*s", room->len ? ", " : "",
                          tc_format_number(&digits, without_noise(median)).ptr, TC_ARG(each->unit));
    }
    return tc_buf_str(room);
}

/* Word by word, because a message of several lines has been folded into one. */
static void message_seek(void *context, tc_str line) {
    tc_str *message = context, rest = *message;
    while (rest.len && tc_str_cut(line, tc_str_word(&rest), NULL, &line))
        *message = rest;
}

bool summary_text_lacks(tc_text text, tc_str message) {
    if (tc_str_ends(message, TC_STR("…")))
        message.len -= strlen("…");
    message = tc_str_trim(message);
    tc_text_scan(tc_text_limit(text, 64 << 10), message_seek, &message);
    return message.len > 0;
}
