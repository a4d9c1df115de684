/* Takes closed suites into the store. */
#include "store.h"

#include "common/names.h"

/* Messages that never repeat must not fill the memory. Causes past the limit share one entry. */
enum { CAUSE_LIMIT = 50000, CAUSE_BYTES = 300 };
/* How many levels of a name a flat format may leave out between a test and its parent. */
enum { PARENT_REACH = 8 };

static const enum mark status_marks[] = {
    [TC_PASS] = MARK_PASS, [TC_FAIL] = MARK_FAIL, [TC_ERROR] = MARK_FAIL, [TC_SKIP] = MARK_SKIP};

void store_add_run(struct store *store, const tc_run *run) {
    const tc_property *commit = tc_property_find(tc_run_properties(run), TC_STR("commit"));
    struct input *input = tc_buf_extend(&store->inputs, sizeof *input);
    if (!input)
        return;
    *input = (struct input){.origin = tc_arena_copy(&store->arena, tc_run_origin(run)),
                            .start = tc_run_start(run)};
    if (commit)
        input->commit = tc_arena_copy(&store->arena, commit->value);
}

/* Returns the number of the new entry. */
static uint32_t table_add(struct store *store, tc_buf *table, tc_str text) {
    tc_str *entry = tc_buf_extend(table, sizeof *entry);
    if (entry)
        *entry = tc_arena_copy(&store->arena, text);
    return (uint32_t)ITEM_COUNT(*table, tc_str);
}

static uint32_t cause_number(struct store *store, const tc_case *test) {
    tc_case_cause(test, &store->key);
    tc_str key = tc_str_clip(tc_buf_str(&store->key), CAUSE_BYTES);
    tc_str message = tc_str_clip(tc_attempt_message(tc_case_telling_attempt(test)), CAUSE_BYTES);
    if (store->causes.count >= CAUSE_LIMIT && !tc_map_get(&store->causes, key))
        key = message = TC_STR("(further causes)");
    uint32_t *number = tc_map_get(&store->causes, key);
    if (number)
        return *number;
    number = tc_arena_alloc(&store->arena, sizeof *number);
    if (!number || !tc_map_put(&store->causes, tc_arena_copy(&store->arena, key), number))
        return 0;
    return *number = table_add(store, &store->messages, message);
}

static struct package *package_find(struct store *store, tc_str name) {
    struct package *package = tc_map_get(&store->packages, name);
    if (package)
        return package;
    package = tc_arena_alloc(&store->arena, sizeof *package);
    if (!package)
        return NULL;
    package->name = tc_arena_copy(&store->arena, name);
    package->next = store->first_package;
    store->first_package = package;
    return tc_map_put(&store->packages, package->name, package) ? package : NULL;
}

struct test *store_find_test(struct store *store, struct package *package, tc_str key) {
    struct test *test = tc_map_get(&package->tests, key);
    if (test)
        return test;
    test = tc_arena_alloc(&store->arena, sizeof *test);
    if (!test)
        return NULL;
    test->package = package;
    test->name = test->key = tc_arena_copy(&store->arena, key);
    if (tc_str_cut(key, TC_STR("\n"), NULL, NULL))
        tc_str_cut(test->key, TC_STR("\n"), &test->class_name, &test->name);
    test->next = package->first_test;
    package->first_test = test;
    return tc_map_put(&package->tests, test->key, test) ? test : NULL;
}

static struct test *test_for(struct store *store, struct package *package, const tc_case *item) {
    tc_buf *key = &store->key;
    tc_str class_name = name_telling_class(package->name, item);
    key->len = 0;
    if (class_name.len) {
        tc_buf_append(key, class_name);
        tc_buf_append(key, TC_STR("\n"));
    }
    tc_buf_append(key, tc_case_name(item));
    return store_find_test(store, package, tc_buf_str(key));
}

/* A test that another one's crash cut off has only its earlier attempts to show. */
static enum mark mark_before_interruption(const tc_case *test) {
    enum mark mark = MARK_BLOCKED;
    for (const tc_attempt *attempt = tc_case_first_attempt(test); tc_attempt_next(attempt);
         attempt = tc_attempt_next(attempt))
        mark = mark_merge(mark, status_marks[tc_attempt_status(attempt)]);
    return mark;
}

static enum mark mark_of(const tc_case *test) {
    tc_status status = tc_case_status(test);
    if (!tc_case_counts(test))
        return tc_status_is_failure(status) ? MARK_BLOCKED : status_marks[status];
    if (tc_case_flags(test) & TC_CASE_INTERRUPTED)
        return mark_before_interruption(test);
    return tc_case_flags(test) & TC_CASE_FLAKY ? MARK_MIXED : status_marks[status];
}

/* JUnit and CTRF reports have no samples, but may have the median as a property. */
static bool benchmark_time(const tc_case *test, double *time) {
    const tc_property *median = tc_property_find(tc_case_properties(test), TC_STR("ns/op"));
    return tc_case_median(test, TC_STR("ns/op"), time) ||
           (median && tc_parse_number(median->value, time));
}

static enum kind kind_of(const tc_case *test) {
    double time;
    if (tc_case_flags(test) & TC_CASE_SYNTHETIC)
        return KIND_SYNTHETIC;
    return tc_case_samples(test) || benchmark_time(test, &time) ? KIND_BENCHMARK : KIND_TEST;
}

static float time_of(const tc_case *item, enum kind kind) {
    double per_operation;
    if (kind == KIND_BENCHMARK)
        return benchmark_time(item, &per_operation) ? (float)per_operation : NO_TIME;
    return tc_case_duration(item) < 0 ? NO_TIME : (float)tc_case_duration(item);
}

/* Most reports have no flag for a crash. There it shows as errors alone, as a panic's message, or
 * as the TestMain that gotestsum makes of a package's own failure. */
static bool was_cut_short(const tc_suite *suite) {
    const tc_totals *totals = tc_suite_totals(suite);
    if (tc_suite_flags(suite) & TC_SUITE_CRASHED)
        return true;
    if (tc_suite_flags(suite) & TC_SUITE_GO || !tc_totals_are_red(totals))
        return false;
    for (const tc_case *test = tc_suite_first_result(suite); test; test = tc_case_next_result(test))
        if (tc_str_starts(tc_case_message(test), TC_STR("panic: ")) ||
            tc_str_equal(tc_case_name(test), TC_STR("TestMain")))
            return true;
    return totals->errors == totals->cases;
}

/* `kinds` has a bit for each kind among the suite's cases. */
static unsigned visit_flags(const tc_suite *suite, unsigned kinds) {
    unsigned flags = tc_suite_flags(suite);
    if (flags & TC_SUITE_CACHED)
        return 0;
    if (kinds & 1U << KIND_SYNTHETIC || was_cut_short(suite))
        return VISIT_CUT_SHORT;
    unsigned tests = kinds & 1U << KIND_TEST ? VISIT_LISTS_TESTS : 0;
    return VISIT_FINISHED | (flags & TC_SUITE_FAILURES_ONLY ? VISIT_IMPLIES_PASSES : tests) |
           (kinds & 1U << KIND_BENCHMARK ? VISIT_LISTS_BENCHMARKS : 0);
}

/* Returns the kinds, as visit_flags takes them. */
static unsigned add_cases(struct store *store, struct package *package, const tc_suite *suite) {
    const tc_property *shuffle = tc_property_find(tc_suite_properties(suite), TC_STR("shuffle"));
    uint32_t visit = (uint32_t)ITEM_COUNT(package->visits, struct visit), seed = 0;
    bool cached = tc_suite_flags(suite) & TC_SUITE_CACHED;
    unsigned kinds = 0;
    for (const tc_case *item = tc_suite_first_case(suite); item; item = tc_case_next(item)) {
        struct test *test = test_for(store, package, item);
        if (!test)
            break;
        if (test->kind == KIND_TEST)
            test->kind = kind_of(item);
        if (tc_case_counts(item)) {
            test->listed = true;
            kinds |= 1U << test->kind;
        }
        struct result result = {.visit = visit,
                                .mark = cached ? MARK_CACHED : mark_of(item),
                                .time = time_of(item, test->kind)};
        if (mark_is_failure(result.mark)) {
            if (shuffle && !seed)
                seed = table_add(store, &store->seeds, shuffle->value);
            result.cause = cause_number(store, item);
            result.seed = seed;
        }
        test->repeated |= test->series.next_visit == visit + 1;
        series_add(&test->series, &store->arena, &result);
    }
    return kinds;
}

/* It goes by the name, which lasts through any format. */
static bool is_bad_input(const tc_suite *suite) {
    return tc_str_equal(tc_case_name(tc_suite_first_case(suite)), TC_STR("[bad input]"));
}

void store_add_suite(struct store *store, const tc_suite *suite) {
    size_t input_number = ITEM_COUNT(store->inputs, struct input) - 1;
    struct input *input = &ITEMS(store->inputs, struct input)[input_number];
    /* A suite with no name of its own has its input's, which differs in every run. */
    tc_str name = tc_suite_name(suite);
    struct package *package =
        package_find(store, tc_str_equal(name, input->origin) ? TC_STR("") : name);
    if (!package)
        return;
    unsigned kinds = add_cases(store, package, suite);
    input->damaged |= is_bad_input(suite);
    struct visit *visit = tc_buf_extend(&package->visits, sizeof *visit);
    if (visit)
        *visit = (struct visit){(unsigned)input_number, visit_flags(suite, kinds)};
}

/* The test whose key is the longest part of `key` before a "/" or a " > ". */
static struct test *parent_find(const struct package *package, tc_str key) {
    struct test *parent = NULL;
    for (size_t end = key.len, tries = 0; end-- > 0 && !parent && tries < PARENT_REACH;) {
        if (key.ptr[end] == '/' || tc_str_starts(tc_str_skip(key, end), TC_STR(" > "))) {
            parent = tc_map_get(&package->tests, tc_str_head(key, end));
            tries++;
        }
    }
    return parent;
}

void store_link_parents(struct store *store) {
    for (struct package *package = store->first_package; package; package = package->next) {
        for (struct test *test = package->first_test; test; test = test->next) {
            test->parent = parent_find(package, test->key);
            if (test->parent) {
                test->next_sibling = test->parent->first_child;
                test->parent->first_child = test;
            }
        }
    }
}

void store_free(struct store *store) {
    for (struct package *package = store->first_package; package; package = package->next) {
        tc_buf_free(&package->visits);
        tc_map_free(&package->tests);
    }
    tc_buf_free(&store->inputs);
    tc_buf_free(&store->seeds);
    tc_buf_free(&store->messages);
    tc_buf_free(&store->key);
    tc_map_free(&store->causes);
    tc_map_free(&store->packages);
    tc_arena_free(&store->arena);
}
