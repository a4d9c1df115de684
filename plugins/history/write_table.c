/* The history as a table for a terminal. */
#include "wording.h"

#include "common/terminal.h"

/* A longer cell pushes its own row out of line, rather than widen all. */
enum { WIDEST_COLUMN = 48 };

struct table {
    struct report *report;
    tc_sink *sink;
    bool colour;
    size_t widths[COLUMN_COUNT];
};

static size_t width_of(tc_str text) {
    size_t characters = 0;
    for (size_t i = 0; i < text.len; i++)
        characters += (text.ptr[i] & 0xc0) != 0x80;
    return characters;
}

static void write_styled(const struct table *table, const char *style, tc_str text) {
    bool styled = table->colour && *style;
    tc_sink_puts(table->sink, styled ? style : "");
    terminal_write(table->sink, text);
    tc_sink_puts(table->sink, styled ? TERMINAL_RESET : "");
}

static void write_line(const struct table *table, const char *before, const char *style,
                       tc_str text) {
    if (!text.len)
        return;
    tc_sink_puts(table->sink, before);
    write_styled(table, style, text);
    tc_sink_puts(table->sink, "\n");
}

static void write_cell(const struct table *table, size_t column, const char *style, tc_str text) {
    size_t width = width_of(text);
    int padding = width < table->widths[column] ? (int)(table->widths[column] - width) : 0;
    bool right = wording_columns[column].type == COLUMN_NUMBER;
    tc_sink_printf(table->sink, "%*s", right ? padding : 0, "");
    write_styled(table, style, text);
    if (column + 1 < COLUMN_COUNT)
        tc_sink_printf(table->sink, "%*s  ", right ? 0 : padding, "");
    else
        tc_sink_puts(table->sink, "\n");
}

static void measure_columns(struct table *table, size_t rows) {
    for (size_t column = 0; column < COLUMN_COUNT; column++) {
        size_t widest = strlen(wording_columns[column].title);
        for (size_t i = 0; i < rows; i++) {
            size_t width = width_of(
                wording_cell(table->report, &table->report->rows[i], &wording_columns[column]));
            widest = width > widest && width <= WIDEST_COLUMN ? width : widest;
        }
        table->widths[column] = widest;
    }
}

static void write_rows(struct table *table) {
    static const char *const styles[] = {TERMINAL_RED, TERMINAL_YELLOW, TERMINAL_GREEN,
                                         TERMINAL_DIM, TERMINAL_YELLOW};
    struct report *report = table->report;
    size_t rows = report->notable < LISTED_ROWS ? report->notable : LISTED_ROWS;
    measure_columns(table, rows);
    tc_sink_puts(table->sink, "\n");
    for (size_t column = 0; column < COLUMN_COUNT; column++)
        write_cell(table, column, TERMINAL_BOLD, tc_str_from(wording_columns[column].title));
    for (const struct row *row = report->rows; row < report->rows + rows; row++)
        for (size_t column = 0; column < COLUMN_COUNT; column++)
            write_cell(table, column, column ? "" : styles[row->label],
                       wording_cell(report, row, &wording_columns[column]));
    write_line(table, "", "", wording_rest(report, report->notable, LISTED_ROWS, "test"));
    write_line(table, "", TERMINAL_DIM, tc_str_from(wording_legend));
}

static void write_causes(const struct table *table) {
    struct report *report = table->report;
    write_line(table, "\n", TERMINAL_BOLD, TC_STR("Failures by cause"));
    for (size_t i = 0; i < report->causes.count && i < LISTED_CAUSES; i++) {
        const struct cause *cause = &report->causes.items[i];
        write_line(table, "- ", TERMINAL_RED, cause->message);
        write_line(table, "  ", "", wording_cause(report, cause));
        write_line(table, "  shuffle seeds: ", "", wording_seeds(report, cause->seeds));
    }
    write_line(table, "", "", wording_rest(report, report->causes.count, LISTED_CAUSES, "cause"));
}

void report_write_table(struct report *report, tc_sink *sink) {
    struct table table = {report, sink, terminal_wants_colour(sink), {0}};
    write_line(&table, "", TERMINAL_BOLD, wording_verdict(report));
    write_line(&table, "", "", wording_extent(report));
    if (report->notable)
        write_rows(&table);
    if (report->causes.count)
        write_causes(&table);
}
