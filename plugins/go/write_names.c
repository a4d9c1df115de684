/* Turns the names of any format into Go's. Go's consumers know a test by its name alone. */
#include "frame.h"
#include "write_formats.h"

#include <inttypes.h>

static void replace_from(tc_buf *text, size_t start, char old, char new) {
    for (size_t i = start; i < text->len; i++)
        if (text->ptr[i] == old)
            text->ptr[i] = new;
}

void go_print_word(tc_buf *out, tc_str text) {
    size_t start = out->len;
    tc_buf_append(out, text);
    replace_from(out, start, ' ', '_');
}

void go_print_benchmark_name(tc_buf *out, const tc_case *test) {
    if (!go_name_is_benchmark(tc_case_name(test)))
        tc_buf_append(out, TC_STR("Benchmark_"));
    go_print_word(out, tc_case_name(test));
}

static void draft_top_name(tc_buf *draft, const tc_suite *suite, const tc_case *test) {
    tc_str name = tc_case_name(test), class = tc_case_class(test);
    bool measured = tc_case_samples(test) && !tc_case_first_child(test);
    if (measured) {
        go_print_benchmark_name(draft, test);
    } else {
        if (!tc_str_starts(name, class) && !tc_str_equal(class, tc_suite_name(suite))) {
            go_print_word(draft, class);
            tc_buf_append(draft, TC_STR("."));
        }
        go_print_word(draft, name);
    }
    /* gotestsum crashes when "a/b" fails and no test "a" is running. Without -v, sub-benchmarks
     * have no parents, and those that pass may keep their names. */
    if (!measured || tc_case_status(test) != TC_PASS)
        replace_from(draft, 0, '/', '.');
}

static void draft_name(go_namer *namer, const tc_suite *suite, const tc_case *test) {
    tc_buf *draft = &namer->draft;
    draft->len = 0;
    if (tc_case_parent(test)) {
        tc_buf_append(draft, namer->path[tc_case_depth(test) - 1]);
        tc_buf_append(draft, TC_STR("/"));
        go_print_word(draft, tc_case_short_name(test));
    } else {
        draft_top_name(draft, suite, test);
    }
    if (draft->len == 0)
        tc_buf_append(draft, TC_STR("#00"));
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
