/* The rules of evidence. */
#include "timeline.h"

#include <stdlib.h>

bool timeline_init(struct timeline *line, const struct runs *runs) {
    line->runs = runs;
    line->steps = tc_alloc(runs->count + 1, sizeof *line->steps);
    line->step_of_run = tc_alloc(runs->count + 1, sizeof *line->step_of_run);
    return line->steps && line->step_of_run;
}

void timeline_free(struct timeline *line) {
    free(line->steps);
    free(line->step_of_run);
}

static uint32_t run_of(const struct timeline *line, size_t visit) {
    return line->runs->of_input[ITEMS(line->test->package->visits, struct visit)[visit].input];
}

static struct step *step_of(const struct timeline *line, size_t visit) {
    return &line->steps[line->step_of_run[run_of(line, visit)]];
}

static int step_compare(const void *left, const void *right) {
    const struct step *a = left, *b = right;
    return a->run < b->run ? -1 : a->run > b->run;
}

static void enter_package(struct timeline *line, const struct package *package) {
    size_t visits = ITEM_COUNT(package->visits, struct visit);
    line->count = 0;
    for (size_t i = 0; i < visits; i++) {
        uint32_t run = run_of(line, i), *at = &line->step_of_run[run];
        if (*at >= line->count || line->steps[*at].run != run) {
            *at = (uint32_t)line->count++;
            line->steps[*at] = (struct step){.run = run};
        }
        line->steps[*at].flags |= ITEMS(package->visits, struct visit)[i].flags;
        if (line->runs->items[run].damaged)
            line->steps[*at].flags &= ~(unsigned)(VISIT_LISTS_TESTS | VISIT_LISTS_BENCHMARKS);
    }
    qsort(line->steps, line->count, sizeof *line->steps, step_compare);
    for (size_t i = 0; i < line->count; i++)
        line->step_of_run[line->steps[i].run] = (uint32_t)i;
}

/* A test has several results in a run when several of its shards ran it. */
static void add_results(struct timeline *line, const struct test *test) {
    struct result result;
    for (struct series_reader reader = series_open(&test->series); series_read(&reader, &result);) {
        struct result *known = &step_of(line, result.visit)->result;
        enum mark merged = mark_merge(known->mark, result.mark);
        if (result.mark > known->mark)
            *known = result;
        known->mark = merged;
    }
}

/* Flat formats leave out a parent unless it failed by itself, but its children show that it ran. */
static void add_child(struct timeline *line, const struct test *child) {
    struct result result;
    for (struct series_reader reader = series_open(&child->series);
         series_read(&reader, &result);) {
        struct result *known = &step_of(line, result.visit)->result;
        if (known->mark == MARK_ABSENT)
            known->mark = result.mark == MARK_PASS ? MARK_PASS : MARK_BLOCKED;
    }
}

/* A parent that skips or fails may never start its children. */
static void add_ancestor(struct timeline *line, const struct test *ancestor) {
    struct result result;
    for (struct series_reader reader = series_open(&ancestor->series);
         series_read(&reader, &result);) {
        if (result.mark == MARK_SKIP || result.mark == MARK_FAIL)
            step_of(line, result.visit)->excuse =
                result.mark == MARK_SKIP ? MARK_SKIP : MARK_BLOCKED;
    }
}

/* By kind: the flag of a run that shows an unnamed test to be gone, and to have passed. */
static const struct {
    unsigned gone, passed;
} silence[] = {[KIND_TEST] = {VISIT_LISTS_TESTS, VISIT_IMPLIES_PASSES},
               [KIND_BENCHMARK] = {VISIT_LISTS_BENCHMARKS, 0},
               [KIND_SYNTHETIC] = {0, VISIT_FINISHED}};

static bool shows_gone(const struct step *step, enum kind kind) {
    return !step->excuse && step->flags & silence[kind].gone &&
           !(step->flags & silence[kind].passed);
}

/* A test is taken to exist from the start, unless a full listing lacks it before it is named. */
static void read_silence(struct timeline *line, enum kind kind) {
    line->gone = false;
    for (size_t i = 0; i < line->count && line->steps[i].result.mark == MARK_ABSENT; i++)
        line->gone |= shows_gone(&line->steps[i], kind);
    for (struct step *step = line->steps; step < line->steps + line->count; step++) {
        bool named = step->result.mark != MARK_ABSENT;
        line->gone = !named && (line->gone || shows_gone(step, kind));
        if (!named && !line->gone)
            step->result.mark =
                !step->excuse && step->flags & silence[kind].passed ? MARK_PASS : step->excuse;
    }
}

void timeline_load(struct timeline *line, const struct test *test) {
    bool entered = line->test && line->test->package == test->package;
    line->test = test;
    if (!entered)
        enter_package(line, test->package);
    for (struct step *step = line->steps; step < line->steps + line->count; step++) {
        step->result = (struct result){.time = NO_TIME};
        step->excuse = step->flags & VISIT_CUT_SHORT ? MARK_BLOCKED : MARK_ABSENT;
    }
    add_results(line, test);
    for (const struct test *child = test->first_child; child; child = child->next_sibling)
        add_child(line, child);
    for (const struct test *ancestor = test->parent; ancestor; ancestor = ancestor->parent)
        if (ancestor->listed)
            add_ancestor(line, ancestor);
    read_silence(line, test->kind);
}
