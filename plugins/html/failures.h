/* The failures, grouped by cause, as plain HTML that needs neither script nor style. */
#ifndef HTML_FAILURES_H
#define HTML_FAILURES_H

#include <testconv/model.h>
#include <testconv/sink.h>

/* Starts as all zeros. Its size is bounded: past the limits in failures.c, it only counts. */
typedef struct failures {
    tc_arena arena;
    tc_map by_key;
    tc_buf causes;     /* pointers, in order of appearance */
    tc_sink *excerpts; /* as HTML */
    tc_buf scratch;
    uint64_t count, ungrouped;
} failures;

/* `number` is the case's position in the index. Returns the number of its cause, from 1, or 0 if
 * there are too many causes to tell apart. */
size_t failures_add(failures *self, const tc_case *test, uint64_t number, tc_str suite, tc_str run);
/* Such as "3 causes". */
void failures_write_cause_count(const failures *self, tc_sink *sink);
void failures_write(failures *self, tc_sink *sink, bool name_runs);
void failures_release(failures *self);

#endif
