/* The report after the live display: failures, flaky tests, skips, the slowest tests, benchmarks
 * and totals. Each section waits in a spool. */
#include "console.h"

#define INDENT "    "
/* Go measures no finer, and nothing quicker is worth a look. */
#define SLOW (10 * TC_MILLISECOND)

struct slow {
    tc_time duration;
    tc_sink *name; /* a spool */
};

/* A heading, the message if the output does not have it, and the whole output. */
static void failure_write(struct console *console, tc_sink *sink, const tc_suite *suite,
                          const tc_case *test) {
    bool forgiven = !tc_status_is_failure(tc_case_status(test));
    const struct look *look = paint_look(tc_case_status(test));
    const tc_attempt *attempt = tc_case_telling_attempt(test);
    tc_sink_puts(sink, "\n");
    paint_words(console, sink, forgiven ? TERMINAL_YELLOW : look->colour,
                forgiven ? "FLAKY" : look->word);
    tc_sink_puts(sink, " ");
    paint_name(console, sink, suite, test);
    paint_duration(console, sink, tc_attempt_duration(attempt));
    if (tc_case_attempt_count(test) > 1)
        tc_sink_printf(sink, " [%zu attempts%s]", tc_case_attempt_count(test),
                       !forgiven && (tc_case_flags(test) & TC_CASE_FLAKY) ? ", flaky" : "");
    tc_sink_puts(sink, "\n");

    tc_text text = tc_case_text(test, TC_ALL_TEXT);
    if (summary_text_lacks(text, tc_attempt_message(attempt))) {
        tc_sink_puts(sink, INDENT);
        terminal_write(sink, tc_attempt_message(attempt));
        tc_sink_puts(sink, "\n");
    }
    terminal_write_text(sink, text, console->colour, INDENT);
}

/* What a failed suite printed outside its tests may be the reason. */
static void suite_output_write(struct console *console, tc_sink *sink, const tc_suite *suite) {
    tc_text text = tc_suite_text(suite, TC_OWN | TC_CHANNELS);
    if (!tc_text_size(text))
        return;
    tc_sink_puts(sink, "\nOther output of ");
    terminal_write(sink, tc_suite_name(suite));
    tc_sink_puts(sink, "\n");
    terminal_write_text(sink, text, console->colour, INDENT);
}

/* Ends a line that has named a test. */
static void remark_write(tc_sink *sink, tc_str remark) {
    tc_sink_puts(sink, remark.len ? ": " : "");
    terminal_write(sink, remark);
    tc_sink_puts(sink, "\n");
}

static tc_sink *entry_begin(struct console *console, enum section section, const tc_suite *suite,
                            const tc_case *test) {
    tc_sink *sink = console->sections[section];
    tc_sink_puts(sink, "  ");
    paint_name(console, sink, suite, test);
    return sink;
}

static size_t slow_count(const struct console *console) {
    return console->slowest.len / sizeof(struct slow);
}

static struct slow *slow_at(const struct console *console, size_t index) {
    return (struct slow *)console->slowest.ptr + index;
}

static void slow_consider(struct console *console, const tc_suite *suite, const tc_case *test) {
    tc_time duration = tc_case_duration(test);
    size_t at = slow_count(console);
    if (at < (uint64_t)console->slowest_wanted) {
        if (!tc_buf_extend(&console->slowest, sizeof(struct slow)))
            return;
    } else if (at && duration > slow_at(console, at - 1)->duration) {
        tc_spool_free(slow_at(console, --at)->name);
    } else {
        return;
    }
    for (; at && duration > slow_at(console, at - 1)->duration; at--)
        *slow_at(console, at) = *slow_at(console, at - 1);
    *slow_at(console, at) = (struct slow){duration, tc_spool_new()};
    paint_name(console, slow_at(console, at)->name, suite, test);
}

static void slowest_write(const struct console *console, tc_sink *sink) {
    for (size_t i = 0; i < slow_count(console); i++) {
        const struct slow *slow = slow_at(console, i);
        tc_digits digits;
        tc_sink_printf(sink, "  %7s  ", tc_format_duration(&digits, slow->duration).ptr);
        if (slow->name)
            tc_spool_copy(slow->name, sink);
        tc_sink_puts(sink, "\n");
    }
}

void closing_collect(void *state, tc_sink *sink, const tc_suite *suite) {
    struct console *console = state;
    for (const tc_case *test = tc_suite_first_result(suite); test;
         test = tc_case_next_result(test)) {
        tc_status status = tc_case_status(test);
        if (tc_status_is_failure(status))
            failure_write(console, console->sections[FAILURES], suite, test);
        else if (tc_case_flags(test) & TC_CASE_FLAKY)
            failure_write(console, console->sections[FLAKY], suite, test);
        else if (status == TC_SKIP)
            remark_write(entry_begin(console, SKIPS, suite, test), tc_case_message(test));

        if (tc_case_samples(test)) {
            tc_sink *entry = entry_begin(console, BENCHMARKS, suite, test);
            remark_write(entry, summary_medians(test, &console->scratch));
        } else if (tc_case_duration(test) >= SLOW) {
            slow_consider(console, suite, test);
        }
    }
    if (tc_totals_are_red(tc_suite_totals(suite)))
        suite_output_write(console, console->sections[FAILURES], suite);
}

void closing_write(struct console *console, tc_sink *sink, const tc_totals *totals) {
    static const char *const titles[] = {"Failures", "Flaky", "Skipped", "Slowest", "Benchmarks"};
    slowest_write(console, console->sections[SLOWEST]);
    for (int section = 0; section < SECTION_COUNT; section++) {
        if (!tc_sink_size(console->sections[section]))
            continue;
        tc_sink_puts(sink, "\n");
        paint_words(console, sink, TERMINAL_BOLD, titles[section]);
        tc_sink_puts(sink, "\n");
        tc_spool_copy(console->sections[section], sink);
    }
    tc_sink_puts(sink, "\n");
    if (tc_totals_are_red(totals))
        paint_words(console, sink, TERMINAL_BOLD TERMINAL_RED, "FAILED: ");
    else
        paint_words(console, sink, TERMINAL_BOLD TERMINAL_GREEN, "PASSED: ");
    summary_write_counts(sink, totals);
    tc_sink_puts(sink, "; ");
    summary_write_size(sink, totals);
    tc_sink_puts(sink, "\n");
}

void closing_free(struct console *console) {
    for (int section = 0; section < SECTION_COUNT; section++)
        tc_spool_free(console->sections[section]);
    for (size_t i = 0; i < slow_count(console); i++)
        tc_spool_free(slow_at(console, i)->name);
    tc_buf_free(&console->slowest);
}
