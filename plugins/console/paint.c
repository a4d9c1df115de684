/* The small pieces of a console line, with or without colour. */
#include "console.h"

const struct look *paint_look(tc_status status) {
    static const struct look looks[] = {
        [TC_PASS] = {TERMINAL_GREEN, "PASS ", ".", "✓"},
        [TC_FAIL] = {TERMINAL_RED, "FAIL ", "F", "✗"},
        [TC_ERROR] = {TERMINAL_RED, "ERROR", "E", "!"},
        [TC_SKIP] = {TERMINAL_YELLOW, "SKIP ", "s", "-"},
    };
    return &looks[status];
}

void paint_set(const struct console *console, tc_sink *sink, const char *colour) {
    if (console->colour)
        tc_sink_puts(sink, colour);
}

void paint_words(const struct console *console, tc_sink *sink, const char *colour,
                 const char *words) {
    paint_set(console, sink, colour);
    tc_sink_puts(sink, words);
    paint_set(console, sink, TERMINAL_RESET);
}

void paint_name(struct console *console, tc_sink *sink, const tc_suite *suite,
                const tc_case *test) {
    if (tc_suite_name(suite).len) {
        paint_set(console, sink, TERMINAL_DIM);
        terminal_write(sink, tc_suite_name(suite));
        paint_set(console, sink, TERMINAL_RESET);
        tc_sink_puts(sink, " ");
    }
    terminal_write(sink, summary_name(suite, test, &console->scratch));
}

void paint_duration(const struct console *console, tc_sink *sink, tc_time duration) {
    if (duration <= 0)
        return;
    tc_digits digits;
    paint_set(console, sink, TERMINAL_DIM);
    tc_sink_printf(sink, " (%s)", tc_format_duration(&digits, duration).ptr);
    paint_set(console, sink, TERMINAL_RESET);
}
