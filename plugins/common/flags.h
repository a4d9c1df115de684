/* The names that the model's flags go by, in formats that keep them. */
#ifndef COMMON_FLAGS_H
#define COMMON_FLAGS_H

#include "json_tree.h"

typedef struct flag_name {
    const char *name;
    unsigned flag;
} flag_name;

/* Each list ends with {0}. */
extern const flag_name suite_flag_names[], case_flag_names[];

/* The flag that a property with the value "true" stands for, or 0. */
unsigned flag_from_property(const flag_name *names, tc_str key, tc_str value);
/* In JSON, each flag that is set is a member whose value is true. */
unsigned flags_from_json(const flag_name *names, const json_value *object);
void flags_put_json(json_writer *json, const flag_name *names, unsigned flags);

#endif
