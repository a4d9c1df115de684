/* The writers of Go's formats, and what the two share. */
#ifndef GO_WRITE_FORMATS_H
#define GO_WRITE_FORMATS_H

#include <testconv/plugin.h>

extern const tc_writer gojson_writer, gobench_writer;

/* Gives the cases of one suite the names that Go would: unique, without spaces, and with a "/"
 * after the parent's. Starts as all zeros. */
typedef struct go_namer {
    tc_arena arena;
    tc_map repeats; /* from each name that is taken to how often it was asked for again */
    tc_buf draft;
    tc_str path[TC_DEPTH_LIMIT + 1]; /* the latest name at each depth */
} go_namer;

/* Call it for every case, in tree order. The name lasts until go_namer_clear. */
tc_str go_namer_name(go_namer *namer, const tc_suite *suite, const tc_case *test);
/* Frees the names, ready for another suite. */
void go_namer_clear(go_namer *namer);

/* Appends `text` with "_" for each space. */
void go_print_word(tc_buf *out, tc_str text);
/* Appends the name as a word that starts with "Benchmark". */
void go_print_benchmark_name(tc_buf *out, const tc_case *test);
/* Appends "--- PASS: name (0.00s)". */
void go_print_result(tc_buf *out, tc_str name, tc_status status, tc_time duration);
/* These append whole lines, as `go test` prints them. */
void go_print_sample(tc_buf *out, tc_str name, const tc_case *test, const tc_sample *sample);
/* `note` is empty, or such as "[build failed]". */
void go_print_package(tc_buf *out, const tc_suite *suite, tc_str note);
/* The suite's properties that are benchmark configuration, as "key: value". */
void go_print_configuration(tc_buf *out, const tc_suite *suite);
bool go_suite_has_samples(const tc_suite *suite);

#endif
