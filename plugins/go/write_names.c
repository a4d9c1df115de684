/* Turns the names of any format into Go's. Go's consumers know a test by its name alone. */
#include "write_formats.h"

#include <inttypes.h>

void go_print_word(tc_buf *out, tc_str text) {
    size_t start = out->len;
    tc_buf_append(out, text);
    for (size_t i = start; i < out->len; i++)
        if (out->ptr[i] == ' ')
            out->ptr[i] = '_';
}

static void draft_name(go_namer *namer, const tc_suite *suite, const tc_case *test) {
    tc_buf *draft = &namer->draft;
    tc_str name = tc_case_short_name(test), class = tc_case_class(test);
    draft->len = 0;
    if (tc_case_parent(test)) {
        tc_buf_append(draft, namer->path[tc_case_depth(test) - 1]);
        tc_buf_append(draft, TC_STR("/"));
    } else if (tc_case_samples(test) && !tc_str_starts(name, TC_STR("Benchmark"))) {
        tc_buf_append(draft, TC_STR("Benchmark_"));
    } else if (class.len > 0 && !tc_str_equal(class, tc_suite_name(suite)) &&
               !tc_str_starts(name, class)) {
        go_print_word(draft, class);
        tc_buf_append(draft, TC_STR("."));
    }
    go_print_word(draft, name.len > 0 ? name : TC_STR("#00"));
}

tc_str go_namer_name(go_namer *namer, const tc_suite *suite, const tc_case *test) {
    tc_buf *draft = &namer->draft;
    draft_name(namer, suite, test);
    size_t size = draft->len;
    uint64_t *repeats = tc_map_get(&namer->repeats, tc_buf_str(draft));
    for (bool taken = repeats; taken;) {
        draft->len = size;
        taken = tc_buf_printf(draft, "#%02" PRIu64, ++*repeats) &&
                tc_map_get(&namer->repeats, tc_buf_str(draft));
    }
    tc_str name = tc_arena_copy(&namer->arena, tc_buf_str(draft));
    tc_map_put(&namer->repeats, name, tc_arena_alloc(&namer->arena, sizeof *repeats));
    return namer->path[tc_case_depth(test)] = name;
}

void go_namer_clear(go_namer *namer) {
    tc_arena_free(&namer->arena);
    tc_map_free(&namer->repeats);
    tc_buf_free(&namer->draft);
}
