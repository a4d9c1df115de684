/* Puts the findings into words. */
#include "wording.h"

#include "common/summary.h"

#include <math.h>

enum { STRIP_RUNS = 30, NAME_BYTES = 200, DATE_BYTES = sizeof "2026-03-01" - 1 };

const char wording_legend[] = ". passed   X failed   ~ both   - no evidence";

const char *wording_label(enum label label) {
    static const char *const names[] = {"broken", "flaky", "fixed", "gone", "stable"};
    return names[label];
}

tc_str wording_score(tc_digits *room, double score) {
    return tc_format_seconds(room, llround(score * TC_SECOND), 3);
}

double wording_round(double value, int digits) {
    double places = value > 0 ? digits - 1 - floor(log10(value)) : 0;
    double scale = pow(10, fabs(places));
    return places > 0 ? round(value * scale) / scale : round(value / scale) * scale;
}

static void append_count(tc_buf *text, uint64_t count, const char *noun) {
    tc_buf_printf(text, "%ju %s%s", (uintmax_t)count, noun, summary_plural(count));
}

static void append_name(tc_buf *text, const char *before, tc_str name) {
    tc_buf_printf(text, "%s%.*s%s", before, TC_ARG(tc_str_clip(name, NAME_BYTES)),
                  name.len > NAME_BYTES ? "…" : "");
}

static void append_run(struct report *report, const char *before, size_t run) {
    append_name(&report->text, before, report->runs.items[run].short_name);
}

static void append_test(tc_buf *text, const char *before, const struct test *test) {
    append_name(text, before, test->class_name);
    append_name(text, test->class_name.len ? "." : "", test->name);
}

static void append_time(tc_buf *text, const struct test *test, double nanoseconds) {
    tc_digits room;
    double rounded = wording_round(nanoseconds, 4);
    if (test->kind == KIND_BENCHMARK)
        tc_buf_printf(text, "%s ns/op", tc_format_number(&room, rounded).ptr);
    else
        tc_buf_append(text, tc_format_duration(&room, llround(rounded)));
}

static void cell_label(struct report *report, const struct row *row) {
    tc_buf_printf(&report->text, "%s%s", wording_label(row->label), row->slower ? ", slower" : "");
}

static void cell_test(struct report *report, const struct row *row) {
    append_test(&report->text, "", row->test);
}

static void cell_suite(struct report *report, const struct row *row) {
    append_name(&report->text, "", row->test->package->name);
}

static void cell_strip(struct report *report, const struct row *row) {
    static const char glyphs[] = {[MARK_PASS] = '.', [MARK_FAIL] = 'X', [MARK_MIXED] = '~'};
    const struct timeline *line = report_load(report, row);
    size_t first = report->runs.count > STRIP_RUNS ? report->runs.count - STRIP_RUNS : 0;
    char strip[STRIP_RUNS];
    memset(strip, '-', sizeof strip);
    for (const struct step *step = line->steps; step < line->steps + line->count; step++)
        if (step->run >= first && mark_is_evidence(step->result.mark))
            strip[step->run - first] = glyphs[step->result.mark];
    tc_buf_append(&report->text, tc_str_make(strip, report->runs.count - first));
}

static void cell_runs(struct report *report, const struct row *row) {
    tc_buf_printf(&report->text, "%u", row->runs);
}

static void cell_failures(struct report *report, const struct row *row) {
    tc_buf_printf(&report->text, "%u", row->failures);
}

static void cell_flips(struct report *report, const struct row *row) {
    tc_buf_printf(&report->text, "%u", row->flips);
}

static void cell_score(struct report *report, const struct row *row) {
    tc_digits room;
    tc_buf_append(&report->text, wording_score(&room, row->score));
}

static void cell_median(struct report *report, const struct row *row) {
    if (row->median >= 0)
        append_time(&report->text, row->test, row->median);
}

static void cell_when(struct report *report, const struct row *row) {
    tc_buf *text = &report->text;
    if (row->label == LABEL_BROKEN) {
        append_run(report, "failing since ", row->last_change);
    } else if (row->label == LABEL_GONE && row->runs) {
        append_run(report, "last ran in ", row->last_run);
    } else if (row->failures) {
        append_run(report, "failed in ", row->first_failure);
        if (row->last_failure != row->first_failure)
            append_run(report, " to ", row->last_failure);
    }
    if (!row->slower)
        return;
    tc_buf_append(text, text->len ? TC_STR("; ") : TC_STR(""));
    append_time(text, row->test, row->rise.before);
    tc_buf_append(text, TC_STR(" to "));
    append_time(text, row->test, row->rise.after);
    if (row->rise.before > 0)
        tc_buf_printf(text, " (+%lld%%)", llround(100 * (row->rise.after / row->rise.before - 1)));
    append_run(report, " since ", row->rise.start);
}

const struct column wording_columns[COLUMN_COUNT] = {
    {"Label", COLUMN_WORD, cell_label},     {"Test", COLUMN_TEXT, cell_test},
    {"Suite", COLUMN_TEXT, cell_suite},     {"Latest runs", COLUMN_STRIP, cell_strip},
    {"Runs", COLUMN_NUMBER, cell_runs},     {"Failures", COLUMN_NUMBER, cell_failures},
    {"Flips", COLUMN_NUMBER, cell_flips},   {"Score", COLUMN_NUMBER, cell_score},
    {"Median", COLUMN_NUMBER, cell_median}, {"When", COLUMN_TEXT, cell_when}};

static tc_buf *start_text(struct report *report) {
    report->text.len = 0;
    return &report->text;
}

tc_str wording_cell(struct report *report, const struct row *row, const struct column *column) {
    tc_buf *text = start_text(report);
    column->append(report, row);
    return tc_buf_str(text);
}

tc_str wording_verdict(struct report *report) {
    const size_t counts[] = {report->labelled[LABEL_BROKEN], report->labelled[LABEL_FLAKY],
                             report->slower};
    static const char *const words[] = {"broken", "flaky", "slower"};
    tc_buf *text = start_text(report);
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        if (counts[i])
            tc_buf_printf(text, "%s%zu %s", text->len ? ", " : "", counts[i], words[i]);
    return text->len ? tc_buf_str(text) : TC_STR("No test is broken, flaky or slower");
}

static void append_dates(tc_buf *text, const struct runs *runs) {
    tc_time first = TC_UNSET, last = TC_UNSET;
    for (size_t i = 0; i < runs->count; i++) {
        first = first == TC_UNSET ? runs->items[i].start : first;
        last = runs->items[i].start > last ? runs->items[i].start : last;
    }
    tc_digits rooms[2];
    tc_str from = tc_str_head(tc_format_time(&rooms[0], first, 0), DATE_BYTES);
    tc_str to = tc_str_head(tc_format_time(&rooms[1], last, 0), DATE_BYTES);
    if (from.len)
        append_name(text, ", ", from);
    if (!tc_str_equal(from, to))
        append_name(text, " to ", to);
}

tc_str wording_extent(struct report *report) {
    tc_buf *text = start_text(report);
    append_count(text, report->row_count, "test");
    tc_buf_append(text, TC_STR(" in "));
    append_count(text, report->runs.count, "run");
    append_dates(text, &report->runs);
    if (report->window_start)
        tc_buf_printf(text, "; labels look at the last %zu",
                      report->runs.count - report->window_start);
    return tc_buf_str(text);
}

tc_str wording_cause(struct report *report, const struct cause *cause) {
    tc_buf *text = start_text(report);
    append_count(text, cause->failures, "failure");
    for (size_t i = 0; i < cause->test_count && i < NAMED_TESTS; i++)
        append_test(text, i ? ", " : " of ", cause->tests[i]);
    if (cause->test_count > NAMED_TESTS)
        tc_buf_printf(text, " and %zu more", cause->test_count - NAMED_TESTS);
    append_run(report, ", in ", cause->first_run);
    if (cause->last_run != cause->first_run)
        append_run(report, " to ", cause->last_run);
    return tc_buf_str(text);
}

tc_str wording_seeds(struct report *report, const struct seeds *seeds) {
    tc_buf *text = start_text(report);
    bool written[KEPT_SEEDS] = {false};
    for (size_t first = 0; seeds && first < seeds->count; first++) {
        if (written[first])
            continue;
        for (size_t i = first; i < seeds->count; i++) {
            if (tc_str_equal(seeds->items[i].package, seeds->items[first].package)) {
                append_name(text, i > first ? ", " : first ? "; " : "", seeds->items[i].value);
                written[i] = true;
            }
        }
        if (seeds->items[first].package.len)
            append_name(text, " in ", seeds->items[first].package);
    }
    return tc_buf_str(text);
}

tc_str wording_rest(struct report *report, size_t count, size_t limit, const char *noun) {
    tc_buf *text = start_text(report);
    if (count > limit)
        tc_buf_printf(text, "and %zu more %s%s", count - limit, noun,
                      summary_plural(count - limit));
    return tc_buf_str(text);
}
