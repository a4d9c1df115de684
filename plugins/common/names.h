/* Telling the tests of a suite apart by name. */
#ifndef COMMON_NAMES_H
#define COMMON_NAMES_H

#include <testconv/model.h>

/* The test's class, or nothing if the suite's name ends with it or the test's starts with it, as
 * whole words. So a Go test has the same name in a log and in a JUnit file. */
tc_str name_telling_class(tc_str suite_name, const tc_case *test);

/* The names that are taken. All zeros at first, and after name_set_free. */
typedef struct name_set {
    tc_buf draft;   /* the caller builds the next name here */
    tc_map repeats; /* from each name to how often it was asked for again */
    tc_arena arena;
} name_set;

/* Appends what marks a name's first, second or later repeat; false if memory ran out. */
typedef bool name_suffix_fn(tc_buf *name, uint64_t repeat);

/* Takes the draft, with a suffix if it is taken already. The result lasts until name_set_free. */
tc_str name_set_claim(name_set *set, name_suffix_fn *add_suffix);
void name_set_free(name_set *set);

#endif
