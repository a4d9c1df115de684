/* Writes a CSV table: a row for each case, or for each measurement of a benchmark. */
#include "columns.h"

#include <testconv/plugin.h>

#define CASE_COLUMNS                                                                               \
    "suite,test,status,seconds,message,file,line,attempts,ns/op,MB/s,B/op,allocs/op"
#define SAMPLE_COLUMNS "suite,test,sample,iterations,value,unit"

/* Excel holds 32,767 characters in a cell and spills the rest into new, unguarded rows. */
enum { EXCEL_OUTPUT_LIMIT = 32000 };

typedef struct csv_writer {
    enum { CASES, SAMPLES } rows;
    tc_str column_names;
    tc_str delimiter;
    bool bom;

    csv_table table;
    tc_buf columns; /* of csv_column */
    const tc_run *run;
} csv_writer;

static const tc_option options[] = {
    {"table", TC_OPTION_CHOICE, offsetof(csv_writer, rows), "cases",
     "a row for each case, or for each benchmark sample and unit", "cases|samples"},
    {"columns", TC_OPTION_STRING, offsetof(csv_writer, column_names), "",
     "the columns, with commas between; the table's usual ones if empty", NULL},
    {"delimiter", TC_OPTION_STRING, offsetof(csv_writer, delimiter), ",",
     "one ASCII character, or \"tab\"", NULL},
    {"bom", TC_OPTION_BOOL, offsetof(csv_writer, bom), "false",
     "for Excel: start with a byte-order mark, and cut output to fit a cell", NULL},
    {0}};

static bool choose_delimiter(csv_writer *writer, tc_sink *sink) {
    tc_str given = writer->delimiter;
    if (tc_str_equal(given, TC_STR("tab")) || tc_str_equal(given, TC_STR("\\t")))
        given = TC_STR("\t");
    if (given.len != 1 || (unsigned char)given.ptr[0] > '~' || strchr("\"\r\n", given.ptr[0])) {
        tc_sink_fail(sink, "csv.delimiter must be \"tab\" or one ASCII character, "
                           "and not a double quote or a line end");
        return false;
    }
    writer->table = (csv_table){.sink = sink, .delimiter = given.ptr[0]};
    return true;
}

static void refuse_column(tc_sink *sink, tc_str name, bool samples) {
    tc_buf list = {0};
    csv_column_list(samples, &list);
    tc_sink_fail(sink, "csv.columns: this table has no column \"%.*s\"; choose from %s",
                 TC_ARG(name), tc_buf_cstr(&list));
    tc_buf_free(&list);
}

static bool choose_columns(csv_writer *writer, tc_sink *sink) {
    bool samples = writer->rows == SAMPLES;
    tc_str names = writer->column_names;
    if (!names.len)
        names = samples ? TC_STR(SAMPLE_COLUMNS) : TC_STR(CASE_COLUMNS);
    for (bool more = true; more;) {
        tc_str name;
        more = tc_str_cut(names, TC_STR(","), &name, &names);
        csv_column *column = tc_buf_extend(&writer->columns, sizeof *column);
        if (!column)
            return false;
        if (!csv_column_parse(tc_str_trim(name), samples, column)) {
            refuse_column(sink, name, samples);
            return false;
        }
    }
    return true;
}

/* Without a row, it writes the headings. */
static void write_row(csv_writer *writer, const csv_row *row) {
    const csv_column *columns = (const csv_column *)writer->columns.ptr;
    size_t count = writer->columns.len / sizeof *columns;
    uint64_t start = tc_sink_size(writer->table.sink);
    for (size_t i = 0; i < count; i++) {
        if (row)
            csv_column_write(&columns[i], row, &writer->table);
        else
            csv_cell_text(&writer->table, columns[i].heading);
    }
    /* Parsers skip a blank line, so a lone empty cell is quoted. */
    if (tc_sink_size(writer->table.sink) == start)
        tc_sink_puts(writer->table.sink, "\"\"");
    csv_row_end(&writer->table);
}

static void write_samples(csv_writer *writer, csv_row row) {
    for (row.sample = tc_case_samples(row.test); row.sample; row.sample = row.sample->next) {
        row.sample_number++;
        for (row.metric = row.sample->metrics; row.metric; row.metric = row.metric->next)
            write_row(writer, &row);
    }
}

static void on_begin(void *state, tc_sink *sink) {
    csv_writer *writer = state;
    if (!choose_delimiter(writer, sink) || !choose_columns(writer, sink))
        return;
    if (writer->bom)
        tc_sink_puts(sink, "\xEF\xBB\xBF");
    write_row(writer, NULL);
}

static void on_run(void *state, tc_sink *sink, const tc_run *run) {
    csv_writer *writer = state;
    writer->run = run;
}

static void on_suite(void *state, tc_sink *sink, const tc_suite *suite) {
    csv_writer *writer = state;
    csv_row row = {
        .run = writer->run, .suite = suite, .output_limit = writer->bom ? EXCEL_OUTPUT_LIMIT : 0};
    for (row.test = tc_suite_first_case(suite); row.test; row.test = tc_case_next(row.test)) {
        if (writer->rows == SAMPLES)
            write_samples(writer, row);
        else if (tc_case_counts(row.test))
            write_row(writer, &row);
    }
}

static void on_release(void *state) {
    csv_writer *writer = state;
    tc_buf_free(&writer->columns);
}

static const tc_writer csv = {
    .name = "csv",
    .summary = "a table for spreadsheets and databases",
    .help = "The usual columns of cases: " CASE_COLUMNS "\n"
            "The usual columns of samples: " SAMPLE_COLUMNS "\n"
            "Others: run, origin, class, start, flaky, output, median:UNIT, property:KEY",
    .extensions = "csv",
    .options = options,
    .state_size = sizeof(csv_writer),
    .begin = on_begin,
    .run = on_run,
    .suite = on_suite,
    .release = on_release,
};

TC_PLUGIN(NULL, TC_WRITERS(&csv));
