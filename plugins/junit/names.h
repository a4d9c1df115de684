/* The names that the writer gives to suites, classes and cases. */
#ifndef JUNIT_NAMES_H
#define JUNIT_NAMES_H

#include <testconv/containers.h>

#define NAME_STYLES "full|relative|short"
typedef enum name_style { NAME_FULL, NAME_RELATIVE, NAME_SHORT } name_style;

/* A package's path in that style. `module` is what relative names start from; it may be empty. */
tc_str name_restyle(tc_str name, name_style style, tc_str module);

/* The pairs of class and name used in one suite. All zeros at first, and after name_set_free. */
typedef struct name_set {
    tc_map counts; /* from "class LF name" to how often it was asked for */
    tc_arena arena;
    tc_buf key;
} name_set;

/* Returns `name` or, if its class has that already, "name (2)" and so on. Valid until the next
 * call. */
tc_str name_set_claim(name_set *set, tc_str class_name, tc_str name);
void name_set_free(name_set *set);

#endif
