/* The words and numbers that the forms of output share. A function that takes the report returns
 * a string in the report's own room, valid until the next such call. */
#ifndef HISTORY_WORDING_H
#define HISTORY_WORDING_H

#include "report.h"

/* What the forms for people list at most. The CSV and the page's script have every test. */
enum { LISTED_ROWS = 500, LISTED_CAUSES = 50 };

/* A column of the table for people. */
struct column {
    const char *title;
    enum { COLUMN_WORD, COLUMN_NUMBER, COLUMN_STRIP, COLUMN_TEXT } type; /* only text is users' */
    void (*append)(struct report *report, const struct row *row);
};
enum { COLUMN_COUNT = 10 };
extern const struct column wording_columns[COLUMN_COUNT];
/* What the characters of a strip mean. */
extern const char wording_legend[];

const char *wording_label(enum label label);
/* With three decimals. */
tc_str wording_score(tc_digits *room, double score);
/* To that many significant digits. */
double wording_round(double value, int digits);
/* "2 broken, 5 flaky, 1 slower", or that there are none. */
tc_str wording_verdict(struct report *report);
/* "1200 tests in 60 runs, 2026-03-01 to 2026-04-29; labels look at the last 50". */
tc_str wording_extent(struct report *report);
tc_str wording_cell(struct report *report, const struct row *row, const struct column *column);
/* "7 failures of TestA, TestB, TestC and 2 more, in run-3 to run-9". */
tc_str wording_cause(struct report *report, const struct cause *cause);
/* "17, 4 in example.com/shop; 9 in example.com/cart". */
tc_str wording_seeds(struct report *report, const struct seeds *seeds);
/* "and 12 more tests", or nothing if all are listed. */
tc_str wording_rest(struct report *report, size_t count, size_t limit, const char *noun);

#endif
