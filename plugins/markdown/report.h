/* The Markdown writer's state, and how it keeps within its size.
 *
 * Each kind of content has a fixed share of the size, so that no kind crowds out another and the
 * choice can be made as suites arrive. A piece is drafted, and then kept whole or left out. */
#ifndef MARKDOWN_REPORT_H
#define MARKDOWN_REPORT_H

#include <inttypes.h>
#include <testconv/plugin.h>

#include "common/markdown.h"
#include "common/summary.h"

enum kind {
    RED_SUITES,
    GREEN_SUITES,
    FIRST_NAMES, /* a cause, with the first test that has it */
    FIRST_OUTPUTS,
    LATER_NAMES,
    LATER_OUTPUTS,
    FLAKY,
    SKIPS,
    BENCHMARKS,
    KIND_COUNT
};

struct share {
    uint64_t used; /* bytes */
    uint64_t kept, left_out;
    tc_buf rows; /* for the kinds that are rows of a table */
};

struct report {
    int64_t max_size;

    struct share shares[KIND_COUNT];
    tc_sink *draft; /* a spool */
    tc_buf scratch, clipped;

    tc_arena arena;
    tc_buf key;
    tc_map causes;
    struct cause *first_cause, *last_cause;
};

/* The smallest max-size, which leaves room for the headings and the notes. */
#define MIN_SIZE 16384

/* budget.c */
/* A name or a message, cut to a length that suits a line. */
tc_str budget_clip(struct report *report, tc_str text);
/* Moves the draft to the end of `to` if it fits the share, with `extra` bytes that it will need
 * around it. Otherwise it counts as left out. */
bool budget_keep(struct report *report, enum kind kind, tc_buf *to, size_t extra);
/* Says what was left out, if anything. */
void budget_write_note(const struct report *report, tc_sink *sink);

/* failures.c */
void failure_list_add(struct report *report, const tc_suite *suite, const tc_case *test);
void failure_list_write(const struct report *report, tc_sink *sink);
void failure_list_free(struct report *report);

#endif
