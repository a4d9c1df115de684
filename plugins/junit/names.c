/* Shortens names and keeps them unique. */
#include "names.h"

#include <inttypes.h>

tc_str name_restyle(tc_str name, name_style style, tc_str module) {
    tc_str rest = name;
    if (style == NAME_SHORT) {
        while (tc_str_cut(rest, TC_STR("/"), NULL, &rest) && rest.len)
            name = rest;
    } else if (style == NAME_RELATIVE && module.len && tc_str_eat(&rest, module)) {
        if (!rest.len)
            return TC_STR(".");
        if (tc_str_eat(&rest, TC_STR("/")) && rest.len)
            return rest;
    }
    return name;
}

tc_str name_set_claim(name_set *set, tc_str class_name, tc_str name) {
    tc_buf *key = &set->key;
    key->len = 0;
    if (!tc_buf_append(key, class_name) || !tc_buf_append(key, TC_STR("\n")) ||
        !tc_buf_append(key, name))
        return name;

    size_t stem = key->len;
    uint64_t *count = tc_map_get(&set->counts, tc_buf_str(key));
    for (bool taken = count; taken; taken = tc_map_get(&set->counts, tc_buf_str(key))) {
        key->len = stem;
        if (!tc_buf_printf(key, " (%" PRIu64 ")", ++*count))
            return name;
    }
    count = tc_arena_alloc(&set->arena, sizeof *count);
    if (count) {
        *count = 1;
        tc_map_put(&set->counts, tc_arena_copy(&set->arena, tc_buf_str(key)), count);
    }
    return tc_str_skip(tc_buf_str(key), class_name.len + 1);
}

void name_set_free(name_set *set) {
    tc_map_free(&set->counts);
    tc_arena_free(&set->arena);
    tc_buf_free(&set->key);
}
