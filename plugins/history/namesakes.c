/* Cases with equal classes and names are different tests, told apart by position. */
#include "namesakes.h"

#include <stdlib.h>

struct splitter {
    struct store *store;
    const struct runs *runs;
    struct package *package;
    uint32_t *seen;  /* the current test's results so far, by scope */
    size_t scopes;   /* the package's visits, or the runs */
    tc_buf series;   /* struct series *, by position */
    unsigned suffix; /* the latest that was tried */
};

static size_t next_position(struct splitter *self, uint32_t visit) {
    const struct package *package = self->package;
    unsigned input = ITEMS(package->visits, struct visit)[visit].input;
    return self->seen[package->name.len ? visit : self->runs->of_input[input]]++;
}

static bool has_namesakes(struct splitter *self, const struct test *test) {
    if (test->repeated || self->package->name.len)
        return test->repeated;
    struct result result;
    memset(self->seen, 0, self->scopes * sizeof *self->seen);
    for (struct series_reader reader = series_open(&test->series); series_read(&reader, &result);)
        if (next_position(self, result.visit))
            return true;
    return false;
}

/* A real test may have the name with a suffix, so that suffix is passed over. */
static struct test *add_namesake(struct splitter *self, const struct test *first) {
    tc_buf *key = &self->store->key;
    do {
        key->len = 0;
        if (!tc_buf_printf(key, "%.*s (%u)", TC_ARG(first->key), ++self->suffix))
            return NULL;
    } while (tc_map_get(&self->package->tests, tc_buf_str(key)));
    struct test *test = store_find_test(self->store, self->package, tc_buf_str(key));
    if (test) {
        test->kind = first->kind;
        test->listed = first->listed;
    }
    return test;
}

static void split(struct splitter *self, struct test *first) {
    struct series_reader reader = series_open(&first->series);
    memset(self->seen, 0, self->scopes * sizeof *self->seen);
    first->series = (struct series){0};
    self->series.len = 0;
    self->suffix = 1;
    for (struct result result; series_read(&reader, &result);) {
        size_t position = next_position(self, result.visit);
        if (position >= ITEM_COUNT(self->series, struct series *)) {
            struct test *test = position ? add_namesake(self, first) : first;
            struct series **added = tc_buf_extend(&self->series, sizeof(struct series *));
            if (!test || !added)
                return;
            *added = &test->series;
        }
        series_add(ITEMS(self->series, struct series *)[position], &self->store->arena, &result);
    }
}

void namesakes_split(struct store *store, const struct runs *runs) {
    struct splitter self = {.store = store, .runs = runs};
    for (self.package = store->first_package; self.package; self.package = self.package->next) {
        const struct package *package = self.package;
        self.scopes = package->name.len ? ITEM_COUNT(package->visits, struct visit) : runs->count;
        self.seen = tc_alloc(self.scopes + 1, sizeof *self.seen);
        /* New tests go to the front, so this does not meet them. */
        for (struct test *test = package->first_test; test && self.seen; test = test->next)
            if (has_namesakes(&self, test))
                split(&self, test);
        free(self.seen);
    }
    tc_buf_free(&self.series);
}
