/* The names that the model's flags go by, in formats that keep them. */
#include "flags.h"

const flag_name suite_flag_names[] = {{"go", TC_SUITE_GO},
                                      {"cached", TC_SUITE_CACHED},
                                      {"failures_only", TC_SUITE_FAILURES_ONLY},
                                      {"crashed", TC_SUITE_CRASHED},
                                      {0}};

const flag_name case_flag_names[] = {{"flaky", TC_CASE_FLAKY},
                                     {"synthetic", TC_CASE_SYNTHETIC},
                                     {"interrupted", TC_CASE_INTERRUPTED},
                                     {0}};

unsigned flag_from_property(const flag_name *names, tc_str key, tc_str value) {
    while (names->name && !tc_str_equal(key, tc_str_from(names->name)))
        names++;
    return tc_str_equal(value, TC_STR("true")) ? names->flag : 0;
}

unsigned flags_from_json(const flag_name *names, const json_value *object) {
    unsigned flags = 0;
    for (; names->name; names++)
        if (json_get_bool(object, names->name))
            flags |= names->flag;
    return flags;
}

void flags_put_json(json_writer *json, const flag_name *names, unsigned flags) {
    for (; names->name; names++)
        if (flags & names->flag)
            json_put_bool(json, names->name, true);
}
