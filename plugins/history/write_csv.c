/* The history as CSV: one row for every test. */
#include "wording.h"

#include "common/csv.h"

static const char *const titles[] = {
    "suite",  "test",        "label",     "slower",        "runs",         "failures",
    "flips",  "score",       "class",     "first_failure", "last_failure", "unit",
    "median", "slower_from", "slower_to", "slower_since",  "cause",        "seeds"};

static void write_count(csv_table *table, uint32_t count) {
    tc_digits room;
    csv_cell_value(table, tc_format_int(&room, count));
}

static void write_run(csv_table *table, const struct report *report, bool known, size_t run) {
    csv_cell_text(table, known ? report->runs.items[run].name : TC_STR(""));
}

static void write_time(csv_table *table, const struct row *row, bool known, double nanoseconds) {
    tc_digits room;
    double unit = row->test->kind == KIND_BENCHMARK ? 1 : TC_SECOND;
    csv_cell_value(table, known ? tc_format_number(&room, wording_round(nanoseconds, 5) / unit)
                                : TC_STR(""));
}

/* The cause of the latest failure, and the seeds of the latest few. */
static void write_failures(csv_table *table, struct report *report, const struct row *row) {
    struct seeds seeds = {0};
    tc_str message = {0};
    const struct timeline *line = row->failures ? report_load(report, row) : NULL;
    for (size_t i = 0; line && i < line->count; i++) {
        if (line->steps[i].result.cause)
            message = ITEMS(report->store->messages, tc_str)[line->steps[i].result.cause - 1];
        seeds_add(&seeds, report->store, line, &line->steps[i]);
    }
    csv_cell_text(table, message);
    report->text.len = 0;
    for (size_t i = 0; i < seeds.count; i++)
        tc_buf_printf(&report->text, "%s%.*s", i ? " " : "", TC_ARG(seeds.items[i].value));
    csv_cell_text(table, tc_buf_str(&report->text));
}

static void write_row(csv_table *table, struct report *report, const struct row *row) {
    tc_digits room;
    csv_cell_text(table, row->test->package->name);
    csv_cell_text(table, row->test->name);
    csv_cell_value(table, tc_str_from(wording_label(row->label)));
    csv_cell_value(table, row->slower ? TC_STR("true") : TC_STR("false"));
    write_count(table, row->runs);
    write_count(table, row->failures);
    write_count(table, row->flips);
    csv_cell_value(table, wording_score(&room, row->score));
    csv_cell_text(table, row->test->class_name);
    write_run(table, report, row->failures, row->first_failure);
    write_run(table, report, row->failures, row->last_failure);
    csv_cell_value(table, row->test->kind == KIND_BENCHMARK ? TC_STR("ns/op") : TC_STR("s"));
    write_time(table, row, row->median >= 0, row->median);
    write_time(table, row, row->slower, row->rise.before);
    write_time(table, row, row->slower, row->rise.after);
    write_run(table, report, row->slower, row->rise.start);
    write_failures(table, report, row);
    csv_row_end(table);
}

void report_write_csv(struct report *report, tc_sink *sink) {
    csv_table table = {.sink = sink, .delimiter = ','};
    for (size_t i = 0; i < sizeof titles / sizeof *titles; i++)
        csv_cell_value(&table, tc_str_from(titles[i]));
    csv_row_end(&table);
    for (size_t i = 0; i < report->row_count; i++)
        write_row(&table, report, &report->rows[i]);
}
