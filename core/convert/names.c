/* Keeps names in a spool, and indexes them when one is looked for. */
#include "convert/names.h"

void names_add(struct names *names, tc_str name) {
    if (!names->unindexed)
        names->unindexed = tc_spool_new();
    tc_sink_write(names->unindexed, name);
    tc_sink_write(names->unindexed, TC_STR("\n"));
}

bool names_have(struct names *names, tc_str name) {
    if (!names->unindexed)
        return false;
    tc_buf lines = {0};
    tc_spool_read(names->unindexed, 0, tc_sink_size(names->unindexed), tc_buf_take_chunk, &lines);
    tc_spool_clear(names->unindexed);
    tc_str rest = tc_arena_copy(&names->arena, tc_buf_str(&lines)), each;
    tc_buf_free(&lines);
    while (tc_str_cut(rest, TC_STR("\n"), &each, &rest))
        tc_map_put(&names->index, each, names);
    return tc_map_get(&names->index, name);
}

void names_free(struct names *names) {
    tc_spool_free(names->unindexed);
    tc_map_free(&names->index);
    tc_arena_free(&names->arena);
}
