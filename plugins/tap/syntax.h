/* Takes one line of TAP apart, knowing nothing of the lines around it. */
#ifndef TAP_SYNTAX_H
#define TAP_SYNTAX_H

#include "tap.h"

typedef enum tap_kind {
    TAP_TEXT, /* not TAP */
    TAP_COMMENT,
    TAP_VERSION,
    TAP_PLAN,
    TAP_POINT,
    TAP_BAIL_OUT,
    TAP_SUBTEST,    /* the comment that names one */
    TAP_BRACE_OPEN, /* of a buffered subtest */
    TAP_BRACE_CLOSE,
    TAP_SUITE, /* the comment that opens one of our suites */
    TAP_SCRIPT /* "t/name.t ..", with which prove -v announces a stream */
} tap_kind;

typedef enum tap_directive { TAP_NO_DIRECTIVE, TAP_SKIP, TAP_TODO } tap_directive;

enum { TAP_NO_NUMBER = -1 };

/* Its strings point into the line, and are still escaped. */
typedef struct tap_line {
    tap_kind kind;
    size_t indent;           /* in spaces */
    size_t depth;            /* in levels of subtests */
    tc_str body;             /* the line, trimmed */
    int64_t number;          /* of a point, or the count in a plan */
    tc_str name;             /* of a point, subtest or script; a suite's YAML */
    tap_directive directive; /* of a point, or of a script that was skipped */
    tc_str reason;           /* for a directive, a bail-out or a plan of no tests */
    bool unsure; /* a script that is not NAME.t, or has text after it, which is in `reason` */

    /* Of a point only. */
    bool ok;
    bool dashed;  /* a dash stands before the name */
    bool braced;  /* a buffered subtest may follow */
    tc_str title; /* the name and the directive together */
    tc_time duration;
} tap_line;

tap_line tap_line_parse(tc_str text);
/* "ok then" is a valid test point, but is more often prose. */
bool tap_line_is_doubtful(const tap_line *line);
/* Appends a name or reason without its escapes. */
void tap_unescape(tc_str text, tc_buf *buf);
/* Takes a `label`, a number and "ms" off the end of `*text`, and returns that time or TC_UNSET. */
tc_time tap_take_milliseconds(tc_str *text, tc_str label);
/* Without a final "{". */
tc_str tap_without_brace(tc_str text);

#endif
