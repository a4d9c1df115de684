/* The console format: a run as a person follows it, in a terminal or a CI log. */
#include "console.h"

static void console_begin(void *state, tc_sink *sink) {
    struct console *console = state;
    console->colour = console->colouring == COLOUR_AUTO ? terminal_wants_colour(sink)
                                                        : console->colouring == COLOUR_ALWAYS;
    for (int section = 0; section < SECTION_COUNT; section++)
        console->sections[section] = tc_spool_new();
}

static void console_end(void *state, tc_sink *sink, const tc_totals *totals) {
    live_end(state, sink);
    closing_write(state, sink, totals);
}

static void console_release(void *state) {
    struct console *console = state;
    closing_free(console);
    tc_buf_free(&console->scratch);
    tc_buf_free(&console->heading);
}

static const tc_option options[] = {
    {"style", TC_OPTION_CHOICE, offsetof(struct console, style), "packages",
     "what shows as results arrive", "packages|tests|dots|testdox"},
    {"color", TC_OPTION_CHOICE, offsetof(struct console, colouring), "auto",
     "auto colours a terminal, unless NO_COLOR is set", "auto|always|never"},
    {"slowest", TC_OPTION_INT, offsetof(struct console, slowest_wanted), "5",
     "how many of the slowest tests to list", NULL},
    {0},
};

static const tc_writer writer = {
    .name = "console",
    .summary = "live progress, then failures and totals, for people",
    .help = "Shows results as they arrive. Then come each failure with its whole output, flaky\n"
            "tests, skips, the slowest tests, benchmarks and one line of totals.",
    .options = options,
    .state_size = sizeof(struct console),
    .begin = console_begin,
    .notice = live_notice,
    .suite = closing_collect,
    .end = console_end,
    .release = console_release,
};

TC_PLUGIN(NULL, TC_WRITERS(&writer));
