/* All that a history keeps of its inputs, in the order in which they arrive. */
#ifndef HISTORY_STORE_H
#define HISTORY_STORE_H

#include "series.h"

#include <testconv/model.h>

/* A tc_buf as an array. */
#define ITEMS(buf, type) ((type *)(buf).ptr)
#define ITEM_COUNT(buf, type) ((buf).len / sizeof(type))

struct input {
    tc_str origin, commit;
    tc_time start;
    bool damaged;
};

/* What a visit says about the tests that it does not name. */
enum {
    VISIT_CUT_SHORT = 1 << 0,       /* nothing: they may not have had their turn */
    VISIT_FINISHED = 1 << 1,        /* the package itself did not fail */
    VISIT_IMPLIES_PASSES = 1 << 2,  /* they passed */
    VISIT_LISTS_TESTS = 1 << 3,     /* they are gone */
    VISIT_LISTS_BENCHMARKS = 1 << 4 /* likewise */
};

/* One suite in one input. */
struct visit {
    unsigned input : 27;
    unsigned flags : 5;
};

enum kind { KIND_TEST, KIND_BENCHMARK, KIND_SYNTHETIC };

struct test {
    const struct package *package;
    tc_str key; /* the class, a LF and the name; or the name alone */
    tc_str class_name, name;
    enum kind kind;
    bool listed;   /* it has counted in some run; other parents are kept in case they will */
    bool repeated; /* within one visit */
    struct series series;
    struct test *next;
    struct test *parent, *first_child, *next_sibling;
};

/* The suites of one name. */
struct package {
    tc_str name;
    tc_buf visits; /* struct visit */
    tc_map tests;  /* by key */
    struct test *first_test;
    struct package *next;
};

struct store {
    tc_arena arena;
    tc_buf inputs;   /* struct input */
    tc_buf seeds;    /* tc_str; seed number N is at N - 1 */
    tc_buf messages; /* tc_str, one for each cause; likewise */
    tc_map causes;   /* from a cause's key to its number */
    tc_map packages; /* by name */
    struct package *first_package;
    tc_buf key;
};

void store_add_run(struct store *store, const tc_run *run);
void store_add_suite(struct store *store, const tc_suite *suite);
/* Adds the test if it is new. NULL if memory runs out. */
struct test *store_find_test(struct store *store, struct package *package, tc_str key);
/* Once all is in: finds each test's parent by name, since flat formats give none. */
void store_link_parents(struct store *store);
void store_free(struct store *store);

#endif
