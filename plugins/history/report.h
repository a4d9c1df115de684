/* The findings, which each form of output shows in its own way. */
#ifndef HISTORY_REPORT_H
#define HISTORY_REPORT_H

#include "causes.h"
#include "rise.h"

#include <testconv/sink.h>

enum label { LABEL_BROKEN, LABEL_FLAKY, LABEL_FIXED, LABEL_GONE, LABEL_STABLE, LABEL_COUNT };

/* Runs are given by their positions in the report. */
struct row {
    const struct test *test;
    enum label label;
    uint32_t runs, failures, flips;
    uint32_t first_failure, last_failure; /* if it has failures */
    uint32_t last_run, last_change;       /* the latest with evidence, and the latest flip */
    double score;
    double median; /* in nanoseconds; or NO_TIME */
    bool slower;
    struct rise rise; /* if it is slower; `start` is a run */
};

struct report {
    const struct store *store;
    struct runs runs;
    size_t window_start;
    struct row *rows; /* the most urgent first */
    size_t row_count;
    size_t notable; /* the first rows: those that are slower or not stable */
    size_t labelled[LABEL_COUNT], slower;
    struct causes causes;
    /* Room to look at one row: see report_load. */
    struct timeline line;
    struct times times;
    tc_buf text;
};

/* A `window` of 0 takes in all runs. False if memory runs out. Free it in any case. */
bool report_build(struct report *report, struct store *store, enum grouping grouping,
                  size_t window);
/* A row's runs, valid until the next call. */
const struct timeline *report_load(struct report *report, const struct row *row);
void report_free(struct report *report);

void report_write_table(struct report *report, tc_sink *sink);
void report_write_markdown(struct report *report, tc_sink *sink);
void report_write_csv(struct report *report, tc_sink *sink);
void report_write_page(struct report *report, tc_sink *sink);
/* What the page's script reads: see web/data.js. */
void report_write_data(struct report *report, tc_sink *sink);

#endif
