/* Sums up each test's timeline as a row: its counts, score, label and times. */
#include "report.h"

#include "namesakes.h"

#include <stdlib.h>

enum { FLAKY_FLIPS = 3 };
/* What a run's weight in the score is multiplied by with each later one: it halves in 20. */
static const double decay = 0.965936;

/* What a stretch of a timeline holds. A flip is a change between passing and failing, or both in
 * one run. */
struct tally {
    uint32_t runs, failures, flips, mixed;
    uint32_t first_failure, last_failure, last_run, last_change;
    enum mark verdict;     /* of the latest run that was not mixed */
    double flipped, total; /* the weights of the flips, and of the runs that could have been one */
};

static void tally_add(struct tally *tally, const struct step *step) {
    enum mark mark = step->result.mark;
    bool flip = mark == MARK_MIXED || (tally->verdict && tally->verdict != mark);
    tally->flipped = tally->flipped * decay + flip;
    tally->total = tally->total * decay + (flip || tally->runs);
    tally->flips += flip;
    if (flip || !tally->runs)
        tally->last_change = step->run;
    tally->runs++;
    tally->last_run = step->run;
    if (mark_is_failure(mark)) {
        tally->first_failure = tally->failures++ ? tally->first_failure : step->run;
        tally->last_failure = step->run;
    }
    if (mark == MARK_MIXED)
        tally->mixed++;
    else
        tally->verdict = mark;
}

static struct tally tally_since(const struct timeline *line, size_t run) {
    struct tally tally = {0};
    for (const struct step *step = line->steps; step < line->steps + line->count; step++)
        if (step->run >= run && mark_is_evidence(step->result.mark))
            tally_add(&tally, step);
    return tally;
}

static enum label label_of(const struct timeline *line, size_t window_start) {
    if (line->gone)
        return LABEL_GONE;
    struct tally recent = tally_since(line, window_start);
    if (recent.mixed || recent.flips >= FLAKY_FLIPS)
        return LABEL_FLAKY;
    if (recent.verdict == MARK_FAIL)
        return LABEL_BROKEN;
    return recent.failures ? LABEL_FIXED : LABEL_STABLE;
}

static bool has_time(const struct step *step, enum mark mark) {
    return step->result.mark == mark && step->result.time >= 0;
}

/* Returns how many of the times lie before the window. */
static size_t collect_times(struct report *report, enum mark mark) {
    const struct timeline *line = &report->line;
    size_t old = 0;
    report->times.count = 0;
    for (const struct step *step = line->steps; step < line->steps + line->count; step++) {
        if (has_time(step, mark)) {
            report->times.values[report->times.count++] = step->result.time;
            old += step->run < report->window_start;
        }
    }
    return old;
}

static uint32_t run_of_time(const struct timeline *line, size_t position) {
    const struct step *step = line->steps;
    while (!has_time(step, MARK_PASS) || position--)
        step++;
    return step->run;
}

/* A failure's time says how it failed, so only passes can show a rise. */
static void measure(struct report *report, struct row *row) {
    struct times *times = &report->times;
    size_t old = collect_times(report, MARK_PASS);
    row->slower = row->label != LABEL_GONE && old < times->count &&
                  times_find_rise(times, row->test->kind == KIND_BENCHMARK, old, &row->rise);
    if (row->slower)
        row->rise.start = run_of_time(&report->line, row->rise.start);
    for (enum mark mark = MARK_MIXED; !times->count && mark_is_failure(mark); mark--)
        collect_times(report, mark);
    row->median = times->count ? times_median(times, 0, times->count) : NO_TIME;
}

static void count_in_runs(struct runs *runs, const struct timeline *line) {
    bool real = line->test->kind != KIND_SYNTHETIC;
    for (const struct step *step = line->steps; step < line->steps + line->count; step++) {
        runs->items[step->run].passed += real && step->result.mark == MARK_PASS;
        runs->items[step->run].failed += mark_is_failure(step->result.mark);
    }
}

static bool is_notable(const struct row *row) { return row->slower || row->label != LABEL_STABLE; }

static void add_row(struct report *report, const struct test *test) {
    struct timeline *line = &report->line;
    timeline_load(line, test);
    struct tally all = tally_since(line, 0);
    struct row *row = &report->rows[report->row_count++];
    *row = (struct row){.test = test,
                        .label = label_of(line, report->window_start),
                        .runs = all.runs,
                        .failures = all.failures,
                        .flips = all.flips,
                        .first_failure = all.first_failure,
                        .last_failure = all.last_failure,
                        .last_run = all.last_run,
                        .last_change = all.last_change,
                        .score = all.flips ? all.flipped / all.total : 0};
    measure(report, row);
    report->labelled[row->label]++;
    report->slower += row->slower;
    report->notable += is_notable(row);
    count_in_runs(&report->runs, line);
    if (all.failures)
        causes_add(&report->causes, report->store, line);
}

/* The order of the labels, with the slower tests just after the flaky ones. */
static int urgency(const struct row *row) {
    return row->slower && row->label > LABEL_FLAKY ? 2 * LABEL_FLAKY + 1 : 2 * (int)row->label;
}

static double weight(const struct row *row) {
    if (row->slower && row->label > LABEL_FLAKY)
        return row->rise.after / (row->rise.before + 1);
    return is_notable(row) ? row->score : 0;
}

static int row_compare(const void *left, const void *right) {
    const struct row *a = left, *b = right;
    if (urgency(a) != urgency(b))
        return urgency(a) - urgency(b);
    if (weight(a) != weight(b))
        return weight(a) > weight(b) ? -1 : 1;
    int by_package = tc_str_compare(a->test->package->name, b->test->package->name);
    return by_package ? by_package : tc_str_compare(a->test->key, b->test->key);
}

bool report_build(struct report *report, struct store *store, enum grouping grouping,
                  size_t window) {
    if (!runs_arrange(&report->runs, store, grouping))
        return false;
    namesakes_split(store, &report->runs);
    store_link_parents(store);
    size_t tests = 0;
    for (const struct package *package = store->first_package; package; package = package->next)
        tests += package->tests.count;
    report->store = store;
    report->rows = tc_alloc(tests + 1, sizeof *report->rows);
    if (!report->rows || !timeline_init(&report->line, &report->runs) ||
        !times_init(&report->times, report->runs.count) || !causes_init(&report->causes, store))
        return false;
    report->window_start = window && window < report->runs.count ? report->runs.count - window : 0;
    for (const struct package *package = store->first_package; package; package = package->next)
        for (const struct test *test = package->first_test; test; test = test->next)
            if (test->listed)
                add_row(report, test);
    qsort(report->rows, report->row_count, sizeof *report->rows, row_compare);
    causes_sort(&report->causes, report->window_start);
    return true;
}

const struct timeline *report_load(struct report *report, const struct row *row) {
    timeline_load(&report->line, row->test);
    return &report->line;
}

void report_free(struct report *report) {
    free(report->rows);
    runs_free(&report->runs);
    timeline_free(&report->line);
    times_free(&report->times);
    causes_free(&report->causes);
    tc_buf_free(&report->text);
}
