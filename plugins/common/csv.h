/* Writes rows of CSV (RFC 4180) whose text a spreadsheet never takes for a formula. */
#ifndef COMMON_CSV_H
#define COMMON_CSV_H

#include <testconv/sink.h>

/* Start with {.sink = sink, .delimiter = ','}. It owns nothing. */
typedef struct csv_table {
    tc_sink *sink;
    char delimiter;
    bool in_row;
} csv_table;

/* A cell of users' text. It gains a leading apostrophe if it starts as a formula does. */
void csv_cell_text(csv_table *table, tc_str text);
/* The same for test output, without colours and controls. */
void csv_cell_output(csv_table *table, tc_text text);
/* A cell of our own making, such as a number, whose minus sign must stay as it is. */
void csv_cell_value(csv_table *table, tc_str value);
void csv_row_end(csv_table *table);

#endif
