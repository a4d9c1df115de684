/* Shows results as they arrive, in each of the styles. */
#include "console.h"

#define DOTS_PER_LINE 80

static void test_line(struct console *console, tc_sink *sink, const tc_suite *suite,
                      const tc_case *test) {
    const struct look *look = paint_look(tc_case_status(test));
    paint_words(console, sink, look->colour, look->word);
    tc_sink_puts(sink, " ");
    paint_name(console, sink, suite, test);
    paint_duration(console, sink, tc_case_duration(test));
    tc_sink_puts(sink, "\n");
}

static void test_dot(struct console *console, tc_sink *sink, const tc_suite *suite,
                     const tc_case *test) {
    const struct look *look = paint_look(tc_case_status(test));
    paint_words(console, sink, look->colour, look->dot);
    if (++console->column == DOTS_PER_LINE)
        live_end(console, sink);
}

static bool is_upper(char byte) { return byte >= 'A' && byte <= 'Z'; }
static bool is_lower(char byte) { return byte >= 'a' && byte <= 'z'; }

/* "TestParseURLPath/no_scheme" reads "Parse URL path no scheme". A name with spaces is prose
 * already. */
static tc_str sentence_from(tc_str name, tc_buf *room) {
    tc_str rest = name;
    if (tc_str_cut(name, TC_STR(" "), NULL, NULL))
        return name;
    if (tc_str_eat(&rest, TC_STR("Test")) || tc_str_eat(&rest, TC_STR("test")))
        name = rest.len && !is_lower(*rest.ptr) ? rest : name;
    room->len = 0;
    for (size_t at = 0; at < name.len; at++) {
        char byte = name.ptr[at];
        bool opens_word = is_upper(byte) && at + 1 < name.len && is_lower(name.ptr[at + 1]);
        bool follows_word = is_upper(byte) && at > 0 && is_lower(name.ptr[at - 1]);
        bool separates = byte == '_' || byte == '/';
        if ((opens_word || follows_word || separates) && room->len &&
            room->ptr[room->len - 1] != ' ')
            tc_buf_append(room, TC_STR(" "));
        if (opens_word && room->len)
            byte += 'a' - 'A';
        if (!separates)
            tc_buf_append(room, tc_str_make(&byte, 1));
    }
    return tc_str_trim(tc_buf_str(room));
}

static void test_sentence(struct console *console, tc_sink *sink, const tc_suite *suite,
                          const tc_case *test) {
    tc_str name = tc_suite_name(suite);
    if (name.len && !tc_str_equal(name, tc_buf_str(&console->heading))) {
        console->heading.len = 0;
        tc_buf_append(&console->heading, name);
        paint_set(console, sink, TERMINAL_BOLD);
        terminal_write(sink, name);
        paint_set(console, sink, TERMINAL_RESET);
        tc_sink_puts(sink, "\n");
    }
    const struct look *look = paint_look(tc_case_status(test));
    tc_sink_puts(sink, "  ");
    paint_words(console, sink, look->colour, look->mark);
    tc_sink_puts(sink, " ");
    terminal_write(sink, sentence_from(tc_case_name(test), &console->scratch));
    paint_duration(console, sink, tc_case_duration(test));
    tc_sink_puts(sink, "\n");
}

static void properties_write(tc_sink *sink, const tc_suite *suite) {
    static const char *const keys[] = {"coverage", "shuffle", "stream", NULL};
    for (const char *const *key = keys; *key; key++) {
        const tc_property *found = tc_property_find(tc_suite_properties(suite), tc_str_from(*key));
        if (!found)
            continue;
        tc_sink_printf(sink, "  %s ", *key);
        terminal_write(sink, found->value);
    }
}

static void suite_line(struct console *console, tc_sink *sink, const tc_suite *suite) {
    const tc_totals *totals = tc_suite_totals(suite);
    if (tc_totals_are_red(totals))
        paint_words(console, sink, TERMINAL_RED, "FAIL  ");
    else
        paint_words(console, sink, TERMINAL_GREEN, "ok    ");
    terminal_write(sink, tc_suite_name(suite));
    /* Such a log does not name the tests that passed, so a count of none would mislead. */
    if (totals->cases || !(tc_suite_flags(suite) & TC_SUITE_FAILURES_ONLY)) {
        tc_sink_puts(sink, "  ");
        summary_write_counts(sink, totals);
    }
    properties_write(sink, suite);
    if (tc_suite_flags(suite) & TC_SUITE_CACHED)
        paint_words(console, sink, TERMINAL_DIM, " (cached)");
    else
        paint_duration(console, sink, tc_suite_duration(suite));
    tc_sink_puts(sink, "\n");
    console->heading.len = 0;
}

typedef void show_fn(struct console *, tc_sink *, const tc_suite *, const tc_case *);

/* A leaf shows at once. Whether a parent counts is known only when its suite closes. */
void live_notice(void *state, tc_sink *sink, const tc_suite *suite, const tc_case *test) {
    static show_fn *const styles[] = {[STYLE_PACKAGES] = NULL,
                                      [STYLE_TESTS] = test_line,
                                      [STYLE_DOTS] = test_dot,
                                      [STYLE_TESTDOX] = test_sentence};
    struct console *console = state;
    show_fn *show = styles[console->style];
    if (test) {
        if (show && !tc_case_first_child(test))
            show(console, sink, suite, test);
        return;
    }
    for (test = show ? tc_suite_first_result(suite) : NULL; test; test = tc_case_next_result(test))
        if (tc_case_first_child(test))
            show(console, sink, suite, test);
    if (console->style != STYLE_DOTS)
        suite_line(console, sink, suite);
}

void live_end(struct console *console, tc_sink *sink) {
    if (console->column)
        tc_sink_puts(sink, "\n");
    console->column = 0;
}
