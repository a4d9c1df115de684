/* A log cut short at any byte is never greener than what it shows. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glob.h>
#include <stdio.h>
#include <testconv/convert.h>

enum { LONGEST_LOG = 4096 };

static tc_outcome outcome_of(const tc_context *context, tc_str log) {
    tc_conversion *conversion = tc_conversion_new(context);
    tc_input *input = tc_input_open(conversion, "log");
    tc_input_feed(input, log);
    tc_input_close(input);
    return tc_conversion_finish(conversion, NULL);
}

/* The size of the shortest head that shows a failure. */
static size_t failure_shown_at(tc_str log) {
    static const char *const signs[] = {
        "--- FAIL: ",        "\nFAIL", "\"fail\"", "\"build-fail\"", "\npanic: test timed out",
        "\nnot ok 2 - total"};
    for (size_t at = 0; at < sizeof signs / sizeof *signs; at++) {
        tc_str after;
        if (tc_str_cut(log, tc_str_from(signs[at]), NULL, &after))
            log.len -= after.len;
    }
    return log.len;
}

static void a_failure_that_has_been_shown_stays(void **state) {
    tc_context *context = tc_context_new(NULL, NULL);
    assert_true(tc_context_load_defaults(context));
    /* A folder with no modules to search for at each cut. */
    assert_true(tc_context_set(context, "source-root", "tests/unit"));
    glob_t paths;
    assert_int_equal(
        glob("tests/{zoo/logs/go1.{13,26},fuzz/corpus/{go*,tap}}/*", GLOB_BRACE, NULL, &paths), 0);
    size_t cuts = 0;
    for (char **path = paths.gl_pathv; *path; path++) {
        char bytes[LONGEST_LOG];
        FILE *file = fopen(*path, "rb");
        tc_str log = tc_str_make(bytes, fread(bytes, 1, sizeof bytes, file));
        fclose(file);
        if (log.len == sizeof bytes || outcome_of(context, log) != TC_RED)
            continue;
        for (size_t size = failure_shown_at(log); size < log.len; size++, cuts++)
            if (outcome_of(context, tc_str_head(log, size)) == TC_GREEN)
                fail_msg("%s is green when cut to %zu bytes", *path, size);
    }
    assert_true(cuts > 10000);
    globfree(&paths);
    tc_context_free(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_failure_that_has_been_shown_stays)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
