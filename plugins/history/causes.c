/* Adds up failures by cause. */
#include "causes.h"

#include <stdlib.h>

void seeds_add(struct seeds *seeds, const struct store *store, const struct timeline *line,
               const struct step *step) {
    if (!step->result.seed)
        return;
    struct seed seed = {step->run, ITEMS(store->seeds, tc_str)[step->result.seed - 1],
                        line->test->package->name};
    size_t at = 0;
    for (size_t i = 0; i < seeds->count; i++) {
        if (tc_str_equal(seeds->items[i].value, seed.value) &&
            tc_str_equal(seeds->items[i].package, seed.package))
            return;
        at += seeds->items[i].run >= seed.run;
    }
    if (at == KEPT_SEEDS)
        return;
    seeds->count += seeds->count < KEPT_SEEDS;
    memmove(&seeds->items[at + 1], &seeds->items[at], (seeds->count - 1 - at) * sizeof seed);
    seeds->items[at] = seed;
}

bool causes_init(struct causes *causes, const struct store *store) {
    causes->count = ITEM_COUNT(store->messages, tc_str);
    causes->items = tc_alloc(causes->count + 1, sizeof *causes->items);
    for (size_t i = 0; causes->items && i < causes->count; i++)
        causes->items[i] =
            (struct cause){.message = ITEMS(store->messages, tc_str)[i], .first_run = UINT32_MAX};
    return causes->items;
}

void causes_add(struct causes *causes, const struct store *store, const struct timeline *line) {
    for (const struct step *step = line->steps; step < line->steps + line->count; step++) {
        if (!step->result.cause)
            continue;
        struct cause *cause = &causes->items[step->result.cause - 1];
        cause->failures++;
        cause->first_run = step->run < cause->first_run ? step->run : cause->first_run;
        cause->last_run = step->run > cause->last_run ? step->run : cause->last_run;
        if (cause->latest_test != line->test && cause->test_count++ < NAMED_TESTS)
            cause->tests[cause->test_count - 1] = line->test;
        cause->latest_test = line->test;
        if (step->result.seed && !cause->seeds)
            cause->seeds = tc_arena_alloc(&causes->arena, sizeof *cause->seeds);
        if (cause->seeds)
            seeds_add(cause->seeds, store, line, step);
    }
}

static int cause_compare(const void *left, const void *right) {
    const struct cause *a = left, *b = right;
    if (a->recent != b->recent)
        return b->recent - a->recent;
    if (a->failures != b->failures)
        return a->failures > b->failures ? -1 : 1;
    return tc_str_compare(a->message, b->message);
}

void causes_sort(struct causes *causes, size_t recent) {
    /* A run gives a test one cause, so one that only struck in a second shard has no failures. */
    size_t kept = 0;
    for (size_t i = 0; i < causes->count; i++) {
        causes->items[i].recent = causes->items[i].last_run >= recent;
        if (causes->items[i].failures)
            causes->items[kept++] = causes->items[i];
    }
    causes->count = kept;
    qsort(causes->items, kept, sizeof *causes->items, cause_compare);
}

void causes_free(struct causes *causes) {
    free(causes->items);
    tc_arena_free(&causes->arena);
}
