/* The index: every run, suite and case as JSON, in the shape that web/model.js declares. */
#ifndef HTML_INDEX_H
#define HTML_INDEX_H

#include "common/json.h"
#include "outputs.h"

#include <testconv/model.h>

typedef struct page_index {
    tc_sink *suite_spool, *run_spool;
    json_writer *json, *run_json;
    outputs *outputs; /* takes the text of all that is added */
    uint64_t runs, cases;
} page_index;

void index_begin(page_index *self, outputs *texts);
void index_add_run(page_index *self, const tc_run *run);
/* Between these two, add the suite's cases in tree order. */
void index_open_suite(page_index *self, const tc_suite *suite);
void index_close_suite(page_index *self);
/* `cause` is the number that failures_add gave, or 0. */
void index_add_case(page_index *self, const tc_case *test, size_t cause);
void index_write(page_index *self, tc_sink *sink);
void index_release(page_index *self);

#endif
