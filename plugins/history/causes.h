/* Failures, added up by cause across tests and runs. */
#ifndef HISTORY_CAUSES_H
#define HISTORY_CAUSES_H

#include "timeline.h"

enum { NAMED_TESTS = 3, KEPT_SEEDS = 10 };

struct seed {
    uint32_t run;
    tc_str value, package;
};

/* The latest shuffle seeds of some failures, newest first. */
struct seeds {
    struct seed items[KEPT_SEEDS];
    size_t count;
};

struct cause {
    tc_str message; /* of one of the failures */
    uint64_t failures;
    uint32_t first_run, last_run;
    bool recent;
    size_t test_count;
    const struct test *tests[NAMED_TESTS], *latest_test;
    struct seeds *seeds; /* NULL if it has none */
};

struct causes {
    struct cause *items;
    size_t count;
    tc_arena arena;
};

/* Takes the seed of a step, if it has one. */
void seeds_add(struct seeds *seeds, const struct store *store, const struct timeline *line,
               const struct step *step);

/* False if memory runs out. Free it in any case. */
bool causes_init(struct causes *causes, const struct store *store);
/* Adds the failures of the test that `line` holds. */
void causes_add(struct causes *causes, const struct store *store, const struct timeline *line);
/* Once all are added: those that have struck since run `recent` come first, the commonest first. */
void causes_sort(struct causes *causes, size_t recent);
void causes_free(struct causes *causes);

#endif
