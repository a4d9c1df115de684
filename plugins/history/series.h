/* What one test did in each visit of its package, packed into four bytes a result. */
#ifndef HISTORY_SERIES_H
#define HISTORY_SERIES_H

#include <testconv/containers.h>

/* From the least telling to the most. */
enum mark {
    MARK_ABSENT,
    MARK_CACHED,
    MARK_SKIP,
    MARK_BLOCKED, /* a failure that was not its own kept it from a result */
    /* Only the rest are evidence. */
    MARK_PASS,
    MARK_FAIL,
    MARK_MIXED /* passed and failed */
};

static inline bool mark_is_evidence(enum mark mark) { return mark >= MARK_PASS; }
static inline bool mark_is_failure(enum mark mark) { return mark >= MARK_FAIL; }
/* What two results in one run come to. */
static inline enum mark mark_merge(enum mark a, enum mark b) {
    return a != b && mark_is_evidence(a) && mark_is_evidence(b) ? MARK_MIXED : a > b ? a : b;
}

#define NO_TIME (-1.0F)

struct result {
    uint32_t visit;
    enum mark mark;
    float time;           /* in nanoseconds, kept to six digits; or NO_TIME */
    uint32_t cause, seed; /* their numbers in the store, or 0 */
};

/* Starts as all zeros, and lives in an arena. */
struct series {
    struct block *first, *last;
    uint32_t used; /* cells of the last block */
    uint32_t next_visit;
};

/* The mark is not MARK_ABSENT. */
void series_add(struct series *series, tc_arena *arena, const struct result *result);

struct series_reader {
    const struct block *block;
    uint32_t at;
    uint32_t next_visit;
};

struct series_reader series_open(const struct series *series);
/* False at the end. */
bool series_read(struct series_reader *reader, struct result *result);

#endif
