/* The columns that a CSV report can have. */
#include "columns.h"

/* A cell being written. */
typedef struct cell {
    csv_table *table;
    tc_str heading;
    tc_digits room;
} cell;

static void put_text(cell *out, tc_str text) { csv_cell_text(out->table, text); }
static void put_value(cell *out, tc_str value) { csv_cell_value(out->table, value); }
static void put_int(cell *out, int64_t value) { put_value(out, tc_format_int(&out->room, value)); }

static void put_run(cell *out, const csv_row *row) { put_text(out, tc_run_name(row->run)); }
static void put_origin(cell *out, const csv_row *row) { put_text(out, tc_run_origin(row->run)); }
static void put_suite(cell *out, const csv_row *row) { put_text(out, tc_suite_name(row->suite)); }
static void put_class(cell *out, const csv_row *row) { put_text(out, tc_case_class(row->test)); }
static void put_test(cell *out, const csv_row *row) { put_text(out, tc_case_name(row->test)); }
static void put_unit(cell *out, const csv_row *row) { put_text(out, row->metric->unit); }
static void put_sample(cell *out, const csv_row *row) { put_int(out, row->sample_number); }
static void put_iterations(cell *out, const csv_row *row) { put_int(out, row->sample->iterations); }

static void put_status(cell *out, const csv_row *row) {
    put_value(out, tc_str_from(tc_status_name(tc_case_status(row->test))));
}

static void put_start(cell *out, const csv_row *row) {
    tc_time start = tc_case_start(row->test);
    start = start == TC_UNSET ? tc_suite_start(row->suite) : start;
    put_value(out, tc_format_time(&out->room, start, 3));
}

static void put_seconds(cell *out, const csv_row *row) {
    tc_time duration = tc_case_duration(row->test);
    put_value(out, tc_format_seconds(&out->room, duration, duration % TC_MILLISECOND ? 6 : 3));
}

static void put_message(cell *out, const csv_row *row) {
    put_text(out, tc_case_message(row->test));
}

static void put_file(cell *out, const csv_row *row) {
    put_text(out, tc_case_location(row->test).file);
}

static void put_line(cell *out, const csv_row *row) {
    int64_t line = tc_case_location(row->test).line;
    put_value(out, line ? tc_format_int(&out->room, line) : TC_STR(""));
}

static void put_attempts(cell *out, const csv_row *row) {
    put_int(out, (int64_t)tc_case_attempt_count(row->test));
}

static void put_flaky(cell *out, const csv_row *row) {
    put_value(out, tc_case_flags(row->test) & TC_CASE_FLAKY ? TC_STR("true") : TC_STR("false"));
}

static void put_output(cell *out, const csv_row *row) {
    tc_text text = tc_case_text(row->test, TC_ALL_TEXT);
    csv_cell_output(out->table, row->output_limit ? tc_text_limit(text, row->output_limit) : text);
}

static void put_property(cell *out, const csv_row *row) {
    const tc_property *found = tc_property_find(tc_case_properties(row->test), out->heading);
    if (!found)
        found = tc_property_find(tc_suite_properties(row->suite), out->heading);
    if (!found)
        found = tc_property_find(tc_run_properties(row->run), out->heading);
    put_text(out, found ? found->value : TC_STR(""));
}

static void put_median(cell *out, const csv_row *row) {
    double median;
    bool found = tc_case_median(row->test, out->heading, &median);
    put_value(out, found ? tc_format_number(&out->room, median) : TC_STR(""));
}

static void put_measurement(cell *out, const csv_row *row) {
    put_value(out, tc_format_number(&out->room, row->metric->value));
}

static const struct kind {
    const char *name;
    void (*put)(cell *out, const csv_row *row);
    const char *argument; /* what follows the name, and becomes the heading */
    bool needs_sample;
} kinds[] = {
    {.name = "run", put_run},
    {.name = "origin", put_origin},
    {.name = "suite", put_suite},
    {.name = "class", put_class},
    {.name = "test", put_test},
    {.name = "status", put_status},
    {.name = "start", put_start},
    {.name = "seconds", put_seconds},
    {.name = "message", put_message},
    {.name = "file", put_file},
    {.name = "line", put_line},
    {.name = "attempts", put_attempts},
    {.name = "flaky", put_flaky},
    {.name = "output", put_output},
    {.name = "ns/op", put_median},
    {.name = "MB/s", put_median},
    {.name = "B/op", put_median},
    {.name = "allocs/op", put_median},
    {.name = "median:", put_median, .argument = "UNIT"},
    {.name = "property:", put_property, .argument = "KEY"},
    {.name = "sample", put_sample, .needs_sample = true},
    {.name = "iterations", put_iterations, .needs_sample = true},
    {.name = "value", put_measurement, .needs_sample = true},
    {.name = "unit", put_unit, .needs_sample = true},
};
enum { KIND_COUNT = sizeof kinds / sizeof *kinds };

bool csv_column_parse(tc_str name, bool samples, csv_column *column) {
    for (int i = 0; i < KIND_COUNT; i++) {
        *column = (csv_column){i, name};
        tc_str known = tc_str_from(kinds[i].name);
        if (kinds[i].argument ? tc_str_eat(&column->heading, known) : tc_str_equal(name, known))
            return column->heading.len && (samples || !kinds[i].needs_sample);
    }
    return false;
}

void csv_column_list(bool samples, tc_buf *list) {
    for (int i = 0; i < KIND_COUNT; i++)
        if (samples || !kinds[i].needs_sample)
            tc_buf_printf(list, "%s%s%s", i ? ", " : "", kinds[i].name,
                          kinds[i].argument ? kinds[i].argument : "");
}

void csv_column_write(const csv_column *column, const csv_row *row, csv_table *table) {
    cell out = {.table = table, .heading = column->heading};
    kinds[column->kind].put(&out, row);
}
