/* Writes rows of CSV (RFC 4180) whose text a spreadsheet never takes for a formula. */
#include "csv.h"

static tc_str skip_spaces(tc_str text) {
    while (tc_str_eat(&text, TC_STR(" "))) {
    }
    return text;
}

/* Spreadsheets may trim the spaces before a formula. */
static bool starts_as_formula(tc_str text) {
    static const char starts[] = "=+-@\t\r\n";
    text = skip_spaces(text);
    return text.len && memchr(starts, text.ptr[0], sizeof starts - 1);
}

/* A spreadsheet splits at the delimiter of its locale, so every usual one is quoted. */
static bool needs_quotes(const csv_table *table, tc_str text) {
    static const bool special[256] = {
        ['"'] = true, [','] = true, [';'] = true, ['\t'] = true, ['\r'] = true, ['\n'] = true};
    for (size_t i = 0; i < text.len; i++)
        if (special[(unsigned char)text.ptr[i]] || text.ptr[i] == table->delimiter)
            return true;
    return false;
}

static void write_doubling_quotes(tc_sink *sink, tc_str text) {
    tc_str before;
    while (tc_str_cut(text, TC_STR("\""), &before, &text)) {
        tc_sink_write(sink, before);
        tc_sink_write(sink, TC_STR("\"\""));
    }
    tc_sink_write(sink, before);
}

static void cell_begin(csv_table *table) {
    if (table->in_row)
        tc_sink_write(table->sink, tc_str_make(&table->delimiter, 1));
    table->in_row = true;
}

static void cell_write(csv_table *table, tc_str text, bool guarded) {
    cell_begin(table);
    if (!guarded && !needs_quotes(table, text)) {
        tc_sink_write(table->sink, text);
        return;
    }
    tc_sink_puts(table->sink, guarded ? "\"'" : "\"");
    write_doubling_quotes(table->sink, text);
    tc_sink_write(table->sink, TC_STR("\""));
}

void csv_cell_text(csv_table *table, tc_str text) {
    cell_write(table, text, starts_as_formula(text));
}

void csv_cell_value(csv_table *table, tc_str value) { cell_write(table, value, false); }

typedef struct output_cell {
    tc_sink *sink;
    uint64_t spaces; /* that wait for the first chunk with anything else in it */
    bool opened;
} output_cell;

static void output_open(output_cell *cell, tc_str chunk) {
    tc_sink_puts(cell->sink, starts_as_formula(chunk) ? "\"'" : "\"");
    for (; cell->spaces; cell->spaces--)
        tc_sink_write(cell->sink, TC_STR(" "));
    cell->opened = true;
}

static void output_chunk(void *context, tc_str chunk) {
    output_cell *cell = context;
    if (!cell->opened && !skip_spaces(chunk).len) {
        cell->spaces += chunk.len;
        return;
    }
    if (!cell->opened)
        output_open(cell, chunk);
    write_doubling_quotes(cell->sink, chunk);
}

void csv_cell_output(csv_table *table, tc_text text) {
    output_cell cell = {.sink = table->sink};
    cell_begin(table);
    tc_text_read(text, TC_PLAIN, output_chunk, &cell);
    if (cell.spaces)
        output_open(&cell, TC_STR(""));
    if (cell.opened)
        tc_sink_write(table->sink, TC_STR("\""));
}

void csv_row_end(csv_table *table) {
    tc_sink_write(table->sink, TC_STR("\r\n"));
    table->in_row = false;
}
