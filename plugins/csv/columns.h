/* The columns that a CSV report can have. */
#ifndef CSV_COLUMNS_H
#define CSV_COLUMNS_H

#include "common/csv.h"

#include <testconv/model.h>

/* What one row describes. The last three are set in the table of samples only. */
typedef struct csv_row {
    const tc_run *run;
    const tc_suite *suite;
    const tc_case *test;
    uint64_t output_limit; /* in bytes; 0 for none */
    int64_t sample_number;
    const tc_sample *sample;
    const tc_metric *metric;
} csv_row;

typedef struct csv_column {
    int kind;
    tc_str heading; /* also the key of a property, or the unit of a median */
} csv_column;

/* False if there is no such column in that table. The column borrows from `name`. */
bool csv_column_parse(tc_str name, bool samples, csv_column *column);
/* Appends the names of that table's columns, for a message. */
void csv_column_list(bool samples, tc_buf *list);
void csv_column_write(const csv_column *column, const csv_row *row, csv_table *table);

#endif
