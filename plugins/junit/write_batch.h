/* Cases that have their names, and wait to be written together. */
#ifndef JUNIT_WRITE_BATCH_H
#define JUNIT_WRITE_BATCH_H

#include "xml_out.h"

#include <testconv/model.h>

/* Set the first two fields, and zero the rest. */
typedef struct case_batch {
    xml_out *out; /* within a <testsuite> */
    bool strict;
    tc_buf entries;
    tc_sink *spool; /* for the back half of a large batch */
} case_batch;

/* Writes the batch once it is full. The case and the names must last until they are written. */
void case_batch_add(case_batch *batch, const tc_case *test, tc_str class_name, tc_str name);
void case_batch_write(case_batch *batch);
void case_batch_free(case_batch *batch);

#endif
