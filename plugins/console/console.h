/* The console writer's state, and what its live and closing halves share. */
#ifndef CONSOLE_CONSOLE_H
#define CONSOLE_CONSOLE_H

#include <testconv/plugin.h>

#include "common/summary.h"
#include "common/terminal.h"

enum style { STYLE_PACKAGES, STYLE_TESTS, STYLE_DOTS, STYLE_TESTDOX };
enum colouring { COLOUR_AUTO, COLOUR_ALWAYS, COLOUR_NEVER };
/* Of the closing report, in order. */
enum section { FAILURES, FLAKY, SKIPS, SLOWEST, BENCHMARKS, SECTION_COUNT };

struct console {
    enum style style;
    enum colouring colouring;
    int64_t slowest_wanted;

    bool colour;
    tc_buf scratch;
    unsigned column; /* dots on the current line */
    tc_buf heading;  /* the suite that testdox named last */

    tc_sink *sections[SECTION_COUNT]; /* spools */
    tc_buf slowest;                   /* of struct slow, the slowest first */
};

/* How a status is shown. */
struct look {
    const char *colour, *word, *dot, *mark;
};

/* paint.c */
const struct look *paint_look(tc_status status);
/* Sets a colour, or TERMINAL_RESET, if colours are on. */
void paint_set(const struct console *console, tc_sink *sink, const char *colour);
/* Words of our own, in a colour. */
void paint_words(const struct console *console, tc_sink *sink, const char *colour,
                 const char *words);
/* "suite test", or only the test while the suite has no name. */
void paint_name(struct console *console, tc_sink *sink, const tc_suite *suite, const tc_case *test);
/* " (12ms)", unless the duration is unknown or zero. */
void paint_duration(const struct console *console, tc_sink *sink, tc_time duration);

/* live.c */
void live_notice(void *state, tc_sink *sink, const tc_suite *suite, const tc_case *test);
/* Ends an unfinished line. */
void live_end(struct console *console, tc_sink *sink);

/* closing.c */
void closing_collect(void *state, tc_sink *sink, const tc_suite *suite);
void closing_write(struct console *console, tc_sink *sink, const tc_totals *totals);
void closing_free(struct console *console);

#endif
