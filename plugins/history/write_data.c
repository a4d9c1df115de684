/* The JSON that the page's script reads. web/data.js describes it. */
#include "wording.h"

#include "common/json.h"

#include <math.h>

enum { CURVE_POINTS = 60, CURVE_TOP = 63, LISTED_FAILURES = 20 };

static void put_seconds(json_writer *json, const char *key, double nanoseconds) {
    json_put_number(json, key, wording_round(nanoseconds, 4) / TC_SECOND);
}

static void put_run(json_writer *json, const struct run *run) {
    json_open_object(json, NULL);
    json_put_string(json, "name", run->short_name);
    json_put_nonempty(json, "commit", run->commit);
    if (run->start != TC_UNSET)
        json_put_int(json, "start", run->start / TC_SECOND);
    json_put_int(json, "passed", (int64_t)run->passed);
    json_put_int(json, "failed", (int64_t)run->failed);
    json_close_object(json);
}

/* One digit a run. The page is compressed, so a steady test costs next to nothing. */
static void put_marks(json_writer *json, struct report *report, const struct timeline *line) {
    report->text.len = 0;
    char *marks = tc_buf_extend(&report->text, report->runs.count);
    if (!marks)
        return;
    memset(marks, '0' + MARK_ABSENT, report->runs.count);
    for (const struct step *step = line->steps; step < line->steps + line->count; step++)
        marks[step->run] = (char)('0' + step->result.mark);
    json_put_string(json, "marks", tc_buf_str(&report->text));
}

/* The runs in equal stretches, each with the median of its passes. */
static void put_curve(json_writer *json, struct report *report, const struct timeline *line) {
    size_t runs = report->runs.count, points = runs < CURVE_POINTS ? runs : CURVE_POINTS;
    double medians[CURVE_POINTS], top = 0;
    const struct step *step = line->steps, *end = line->steps + line->count;
    for (size_t point = 0; point < points; point++) {
        size_t count = 0;
        for (; step < end && step->run * points < (point + 1) * runs; step++)
            if (step->result.mark == MARK_PASS && step->result.time >= 0)
                report->times.values[count++] = step->result.time;
        medians[point] = count ? times_median(&report->times, 0, count) : NO_TIME;
        top = fmax(top, medians[point]);
    }
    if (top == 0)
        return;
    char curve[CURVE_POINTS];
    for (size_t point = 0; point < points; point++)
        curve[point] =
            (char)(medians[point] < 0 ? ' ' : '0' + lround(medians[point] / top * CURVE_TOP));
    json_put_string(json, "curve", tc_str_make(curve, points));
    put_seconds(json, "top", top);
}

static void put_failures(json_writer *json, const struct store *store,
                         const struct timeline *line) {
    json_open_array(json, "latestFailures");
    for (size_t i = line->count, listed = 0; i-- > 0 && listed < LISTED_FAILURES;) {
        const struct result *result = &line->steps[i].result;
        if (!result->cause)
            continue;
        listed++;
        json_open_object(json, NULL);
        json_put_int(json, "run", line->steps[i].run);
        json_put_int(json, "cause", result->cause - 1);
        if (result->seed)
            json_put_string(json, "seed", ITEMS(store->seeds, tc_str)[result->seed - 1]);
        json_close_object(json);
    }
    json_close_array(json);
}

static void put_row(json_writer *json, struct report *report, const struct row *row) {
    json_open_object(json, NULL);
    json_put_string(json, "suite", row->test->package->name);
    json_put_nonempty(json, "className", row->test->class_name);
    json_put_string(json, "name", row->test->name);
    json_put_bool(json, "benchmark", row->test->kind == KIND_BENCHMARK);
    json_put_string(json, "label", tc_str_from(wording_label(row->label)));
    json_put_int(json, "runs", row->runs);
    json_put_int(json, "failures", row->failures);
    json_put_int(json, "flips", row->flips);
    json_put_number(json, "score", wording_round(row->score, 3));
    if (row->failures)
        json_put_int(json, "firstFailure", row->first_failure);
    if (row->median >= 0)
        put_seconds(json, "median", row->median);
    if (row->slower) {
        json_open_object(json, "rise");
        json_put_int(json, "run", (int64_t)row->rise.start);
        put_seconds(json, "before", row->rise.before);
        put_seconds(json, "after", row->rise.after);
        json_close_object(json);
    }
    const struct timeline *line = report_load(report, row);
    put_marks(json, report, line);
    put_curve(json, report, line);
    put_failures(json, report->store, line);
    json_close_object(json);
}

void report_write_data(struct report *report, tc_sink *sink) {
    const tc_buf *messages = &report->store->messages;
    json_writer *json = json_writer_for_sink(sink);
    json_open_object(json, NULL);
    json_put_int(json, "windowStart", (int64_t)report->window_start);
    json_open_array(json, "runs");
    for (size_t i = 0; i < report->runs.count; i++)
        put_run(json, &report->runs.items[i]);
    json_close_array(json);
    json_open_array(json, "causes");
    for (size_t i = 0; i < ITEM_COUNT(*messages, tc_str); i++)
        json_put_string(json, NULL, ITEMS(*messages, tc_str)[i]);
    json_close_array(json);
    json_open_array(json, "tests");
    for (size_t i = 0; i < report->row_count; i++)
        put_row(json, report, &report->rows[i]);
    json_close_array(json);
    json_close_object(json);
    json_writer_free(json);
}
