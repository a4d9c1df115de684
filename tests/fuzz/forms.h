/* Whether a report is well formed, judged without the code that wrote it. */
#ifndef FUZZ_FORMS_H
#define FUZZ_FORMS_H

#include <testconv/model.h>

/* Returns what is wrong with the report, or NULL. */
typedef const char *form_fn(tc_str report, const tc_totals *totals);

form_fn form_of_text, form_of_junit, form_of_json, form_of_csv, form_of_page, form_of_annotations;

#endif
