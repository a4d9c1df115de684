/* --merge-reruns: holds suites back, and folds later runs of a test into attempts of the first. */
#include "reruns.h"

#include <stdlib.h>

struct merged_suite {
    tc_suite *suite;
    unsigned flags;
    struct merged_suite *next;
};

struct merged_case {
    tc_case *test;
    bool settled;    /* by a failure that no later attempt forgives */
    uint64_t visit;  /* the latest suite in which the name came */
    uint64_t repeat; /* how many more times it came there */
};

struct reruns {
    tc_source *target;
    tc_arena arena;
    tc_map records;
    tc_buf key;
    struct merged_suite *first, *last;

    /* Of the suite being added. */
    uint64_t visit;
    unsigned lasting; /* one bit for each status that settles a case */
};

/* What is remembered: a suite by its name, and within an owner a case or a property. */
struct identity {
    const void *owner;
    uint64_t repeat;
    tc_str group, name;
};

#define PROPERTY UINT64_MAX /* as `repeat`, which no case reaches */

static const unsigned channels[] = {TC_DETAIL, TC_STDOUT, TC_STDERR};
#define CHANNEL_COUNT (sizeof channels / sizeof *channels)

/* The record of that identity, zeroed if it is new. */
static void *record_get(struct reruns *reruns, struct identity id, size_t size) {
    const uint64_t head[] = {(uintptr_t)id.owner, id.repeat, id.group.len};
    tc_buf *key = &reruns->key;
    key->len = 0;
    if (!tc_buf_append(key, tc_str_make((const char *)head, sizeof head)) ||
        !tc_buf_append(key, id.group) || !tc_buf_append(key, id.name))
        return NULL;
    void *record = tc_map_get(&reruns->records, tc_buf_str(key));
    if (record)
        return record;
    tc_str kept = tc_arena_copy(&reruns->arena, tc_buf_str(key));
    record = tc_arena_alloc(&reruns->arena, size);
    return kept.len && record && tc_map_put(&reruns->records, kept, record) ? record : NULL;
}

static bool property_is_new(struct reruns *reruns, const void *owner, const tc_property *property) {
    struct identity id = {owner, PROPERTY, property->key, property->value};
    bool *seen = record_get(reruns, id, sizeof *seen);
    if (!seen || *seen)
        return false;
    *seen = true;
    return true;
}

/* Equal names within one suite are different tests: the Nth meets the Nth of earlier runs. */
static struct merged_case *case_match(struct reruns *reruns, const void *owner,
                                      const tc_case *test) {
    struct identity id = {owner, 0, tc_case_class(test), tc_case_name(test)};
    struct merged_case *first = record_get(reruns, id, sizeof *first);
    if (!first)
        return NULL;
    first->repeat = first->visit == reruns->visit ? first->repeat + 1 : 0;
    first->visit = reruns->visit;
    id.repeat = first->repeat;
    return id.repeat ? record_get(reruns, id, sizeof *first) : first;
}

struct destination {
    tc_suite *suite;
    tc_case *test;
    unsigned channel;
};

static void chunk_copy(void *context, tc_str chunk) {
    const struct destination *to = context;
    if (to->test)
        tc_case_write(to->test, to->channel, chunk);
    else
        tc_suite_write(to->suite, to->channel, chunk);
}

static void attempt_copy(const struct reruns *reruns, struct merged_case *merged,
                         const tc_attempt *attempt) {
    tc_case *test = merged->test;
    tc_status status = tc_attempt_status(attempt);
    tc_case_set_start(test, tc_attempt_start(attempt));
    tc_case_set_duration(test, tc_attempt_duration(attempt));
    tc_case_set_message(test, tc_attempt_message(attempt));
    tc_case_set_location(test, tc_attempt_location(attempt));
    for (size_t i = 0; i < CHANNEL_COUNT; i++) {
        struct destination to = {.test = test, .channel = channels[i]};
        tc_text_read(tc_attempt_text(attempt, channels[i]), TC_RAW, chunk_copy, &to);
    }
    tc_case_finish(test, status);
    /* A skip shows nothing about the test, so it undoes neither a failure nor a pass. */
    if (status == TC_SKIP || merged->settled)
        return;
    tc_case_decide(test);
    merged->settled = (reruns->lasting & (1U << status)) ||
                      (tc_status_is_failure(status) && (tc_case_flags(test) & TC_CASE_SYNTHETIC));
}

static void case_copy(struct reruns *reruns, struct merged_case *merged, const tc_case *test) {
    tc_case_set_class(merged->test, tc_case_class(test));
    tc_case_add_flags(merged->test, tc_case_flags(test));
    for (const tc_property *each = tc_case_properties(test); each; each = each->next)
        if (property_is_new(reruns, merged, each))
            tc_case_add_property(merged->test, each->key, each->value);
    for (const tc_sample *sample = tc_case_samples(test); sample; sample = sample->next) {
        tc_case_add_sample(merged->test, sample->iterations);
        for (const tc_metric *metric = sample->metrics; metric; metric = metric->next)
            tc_case_add_metric(merged->test, metric->value, metric->unit);
    }
    for (const tc_attempt *each = tc_case_first_attempt(test); each; each = tc_attempt_next(each)) {
        if (!tc_case_is_running(merged->test))
            tc_case_retry(merged->test);
        attempt_copy(reruns, merged, each);
    }
}

/* Merges `test` and its later siblings, with all below them. TC_DEPTH_LIMIT bounds the stack. */
static void cases_merge(struct reruns *reruns, tc_suite *suite, tc_case *parent,
                        const tc_case *test) {
    for (; test; test = tc_case_next_sibling(test)) {
        struct merged_case *merged = case_match(reruns, parent ? (void *)parent : suite, test);
        if (merged && !merged->test)
            merged->test = tc_case_add(suite, parent, tc_case_name(test));
        if (!merged || !merged->test)
            return;
        case_copy(reruns, merged, test);
        cases_merge(reruns, suite, merged->test, tc_case_first_child(test));
    }
}

/* A crash may have kept tests from ever running, and no later run can show that it covers them
 * all. So the cases that carry the crash stay red: the errors or, with none, the failures. */
static unsigned lasting_statuses(const tc_suite *suite) {
    if (!(tc_suite_flags(suite) & TC_SUITE_CRASHED))
        return 0;
    return 1U << (tc_suite_totals(suite)->errors ? TC_ERROR : TC_FAIL);
}

/* The merged suite starts with its earliest run, and lasts as long as all its runs together. */
static void times_merge(tc_suite *merged, const tc_suite *suite) {
    tc_time start = tc_suite_start(suite), earliest = tc_suite_start(merged);
    if (start != TC_UNSET && (earliest == TC_UNSET || start < earliest))
        tc_suite_set_start(merged, start);
    tc_time duration = tc_suite_duration(suite), sum = tc_suite_duration(merged);
    if (duration != TC_UNSET && !__builtin_add_overflow(sum == TC_UNSET ? 0 : sum, duration, &sum))
        tc_suite_set_duration(merged, sum);
}

/* The labelled streams of a log ran side by side, so one is no rerun of another. */
static struct merged_suite *suite_match(struct reruns *reruns, const tc_suite *suite) {
    const tc_property *stream = tc_property_find(tc_suite_properties(suite), TC_STR("stream"));
    struct identity id = {.group = stream ? stream->value : TC_STR(""),
                          .name = tc_suite_name(suite)};
    struct merged_suite *merged = record_get(reruns, id, sizeof *merged);
    if (!merged || merged->suite)
        return merged;
    merged->suite = tc_suite_open(reruns->target, id.name);
    if (!merged->suite)
        return NULL;
    merged->flags = TC_SUITE_CACHED;
    *(reruns->last ? &reruns->last->next : &reruns->first) = merged;
    reruns->last = merged;
    return merged;
}

struct reruns *reruns_new(tc_source *target) {
    struct reruns *reruns = tc_alloc(1, sizeof *reruns);
    if (reruns)
        reruns->target = target;
    return reruns;
}

void reruns_add(struct reruns *reruns, const tc_suite *suite) {
    struct merged_suite *merged = suite_match(reruns, suite);
    if (!merged)
        return;
    /* It is a replay only if every run was. Any other flag holds if one run had it. */
    unsigned flags = tc_suite_flags(suite);
    merged->flags = (merged->flags & flags) | ((merged->flags | flags) & ~TC_SUITE_CACHED);
    times_merge(merged->suite, suite);
    for (const tc_property *each = tc_suite_properties(suite); each; each = each->next)
        if (property_is_new(reruns, merged, each))
            tc_suite_add_property(merged->suite, each->key, each->value);
    for (size_t i = 0; i < CHANNEL_COUNT; i++) {
        struct destination to = {.suite = merged->suite, .channel = channels[i]};
        tc_text_read(tc_suite_text(suite, TC_OWN | channels[i]), TC_RAW, chunk_copy, &to);
    }
    reruns->visit++;
    reruns->lasting = lasting_statuses(suite);
    cases_merge(reruns, merged->suite, NULL, tc_suite_first_case(suite));
}

void reruns_finish(struct reruns *reruns) {
    for (struct merged_suite *merged = reruns->first; merged; merged = merged->next) {
        tc_suite_add_flags(merged->suite, merged->flags);
        tc_suite_close(merged->suite);
    }
}

void reruns_free(struct reruns *reruns) {
    if (!reruns)
        return;
    tc_map_free(&reruns->records);
    tc_arena_free(&reruns->arena);
    tc_buf_free(&reruns->key);
    free(reruns);
}
