/* The prefixes that CI systems put before each line, and that stack: a time, then a service. */
#ifndef CORE_INPUT_PREFIX_H
#define CORE_INPUT_PREFIX_H

#include <testconv/base.h>

/* One prefix. Whether it is one, or only text that looks so, is for the readers' bids to show. */
struct prefix {
    tc_str label; /* the stream that it names; empty for a plain stamp */
    tc_str date;  /* the date and time in it, in ISO 8601; may be empty */
    bool is_build_step;
};

/* What one log has shown of its habits. Starts as all zeros. */
struct prefix_habits {
    size_t clock_gap; /* spaces after a time of day */
};

/* Takes one prefix off `*text`, which has no colour codes, and says whether there was one. */
bool prefix_eat(tc_str *text, struct prefix_habits *habits, struct prefix *prefix);

/* Takes off the "##[error]" that GitHub puts before a line that a problem matcher has matched. It
 * goes with the stamp before it, if there is one. */
bool prefix_eat_severity(tc_str *text);

/* The output that one of GitLab's lines belongs to. */
struct channel {
    const char *name; /* three bytes, such as "01O"; NULL if the line is not GitLab's */
    bool continues;   /* the line is more of the one before */
};

/* Takes GitLab's prefix off `*text`, which may be left anywhere if it has none. */
struct channel prefix_eat_channel(tc_str *text);

/* After a failed step BuildKit repeats the step's last lines, between two rules. Starts as 0. */
enum recap { RECAP_OUTSIDE, RECAP_AFTER_RULE, RECAP_INSIDE };

/* Give it each of BuildKit's own lines in turn. */
void prefix_follow_recap(enum recap *recap, tc_str text);

#endif
