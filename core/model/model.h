/* The model's structs. Cases are kept small, since a suite may hold a million. */
#ifndef CORE_MODEL_MODEL_H
#define CORE_MODEL_MODEL_H

#include <testconv/build.h>

#include "model/store.h"

/* Whoever opened a suite, and hears what becomes of it. */
struct suite_host {
    void (*finished)(struct suite_host *host, const tc_suite *suite, const tc_case *test);
    void (*repaired)(struct suite_host *host); /* bytes that are not UTF-8 were replaced */
    void (*refused)(struct suite_host *host, const char *reason);
    tc_buf room;     /* for cleaning strings */
    tc_suite *first; /* the open suites, oldest first */
    tc_suite *last;
};

struct property_list {
    tc_property *first, *last;
};

/* It lives in its own arena, as a suite does. */
struct tc_run {
    tc_arena arena;
    tc_str name, origin;
    tc_time start;
    struct property_list properties;
};

struct attempt_note {
    tc_str message;
    tc_location location;
};

struct tc_attempt {
    tc_time start, duration;
    struct attempt_note *note; /* NULL for most */
    struct text *texts;
    tc_attempt *next;
    tc_status status;
    bool running;
};

/* What most cases do without. */
struct case_extra {
    tc_str class_name;
    struct property_list properties;
    tc_sample *first_sample, *last_sample;
    tc_metric *last_metric;
    tc_attempt *latest, *deciding; /* NULL: the first attempt, and not decided */
    size_t retries;
};

struct tc_case {
    tc_str name;
    tc_suite *suite;
    tc_case *parent, *first_child;
    tc_case *sibling, *previous; /* the first child's `previous` is the last */
    struct case_extra *extra;
    void *data;
    tc_attempt attempt;
    uint16_t depth;
    uint16_t inherits; /* how many of its nearest ancestors leave their text to it */
    uint8_t flags;
    bool failed_below, has_heir;
    bool shaken_below; /* something below it failed in any attempt */
};

struct case_link {
    const tc_case *test;
    struct case_link *next;
};

struct tc_suite {
    tc_arena arena;
    struct text_pool texts;
    tc_str name;
    unsigned flags;
    tc_time start, duration;
    struct property_list properties;
    struct text *output;
    tc_case *first_case;
    tc_totals totals;
    struct case_link *parents_with_text; /* once it is settled */
    bool settled;

    /* Only while it is open. */
    struct suite_host *host;
    tc_suite *previous, *next;
    tc_map index; /* built by the first tc_suite_find */
    bool indexed;
    tc_str last_file, last_class; /* which the next case most likely shares */
};

tc_run *run_new(struct suite_host *host, tc_str origin);
void run_free(tc_run *run);

tc_suite *suite_new(struct suite_host *host, struct store *store);
/* Takes the suite from its host. It cannot be built on after this. */
void suite_detach(tc_suite *suite);
/* Settles verdicts, messages, the flat view and the totals of an open suite. */
void suite_settle(tc_suite *suite);
void suite_free(tc_suite *suite);
void totals_add(tc_totals *sum, const tc_totals *part);
#define TOTALS_NONE ((tc_totals){.duration = TC_UNSET, .start = TC_UNSET, .end = TC_UNSET})

/* Clean copies in `arena`: on one line, or with tab and LF kept. */
tc_str host_copy_line(struct suite_host *host, tc_arena *arena, tc_str text);
tc_str host_copy_value(struct suite_host *host, tc_arena *arena, tc_str text);
void host_write(struct suite_host *host, tc_suite *suite, struct text **list, unsigned channel,
                tc_str text);
void property_add(struct suite_host *host, tc_arena *arena, struct property_list *list, tc_str key,
                  tc_str value);

void attempt_set_message(tc_suite *suite, tc_attempt *attempt, tc_str message);

static inline tc_attempt *case_latest(const tc_case *test) {
    return test->extra && test->extra->latest ? test->extra->latest : (tc_attempt *)&test->attempt;
}

#endif
