/* The model's rules: what counts, verdicts, inherited text, and output past the memory budget. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdlib.h>

#include "model/model.h"

struct bench {
    struct suite_host host;
    struct store store;
    tc_suite *suite;
    tc_buf text;
    int notices, refusals;
};

static void count_notice(struct suite_host *host, const tc_suite *suite, const tc_case *test) {
    ((struct bench *)host)->notices++;
}
static void count_refusal(struct suite_host *host, const char *reason) {
    ((struct bench *)host)->refusals++;
}

static int bench_open(void **state) {
    struct bench *bench = *state = tc_alloc(1, sizeof *bench);
    bench->host = (struct suite_host){.finished = count_notice, .refused = count_refusal};
    bench->suite = suite_new(&bench->host, &bench->store);
    return 0;
}

static int bench_close(void **state) {
    struct bench *bench = *state;
    suite_free(bench->suite);
    store_release(&bench->store);
    tc_buf_free(&bench->host.room);
    tc_buf_free(&bench->text);
    free(bench);
    return 0;
}

static tc_case *add(struct bench *bench, tc_case *parent, const char *name, tc_status status) {
    tc_case *test = tc_case_add(bench->suite, parent, tc_str_from(name));
    tc_case_write(test, TC_STDOUT, tc_str_from(name));
    tc_case_finish(test, status);
    return test;
}

static const char *text_of(struct bench *bench, tc_text text) {
    bench->text.len = 0;
    tc_text_copy(text, TC_PLAIN, &bench->text);
    return tc_buf_cstr(&bench->text);
}

static const char *results_of(struct bench *bench) {
    bench->text.len = 0;
    for (const tc_case *test = tc_suite_first_result(bench->suite); test;
         test = tc_case_next_result(test))
        tc_buf_printf(&bench->text, "%.*s ", TC_ARG(tc_case_name(test)));
    return tc_buf_cstr(&bench->text);
}

static void leaves_count_and_so_does_a_parent_that_failed_alone(void **state) {
    struct bench *bench = *state;
    tc_case *a = add(bench, NULL, "A", TC_FAIL), *middle = add(bench, a, "A/m", TC_FAIL);
    tc_case *first = add(bench, middle, "A/m/1", TC_FAIL), *second = add(bench, a, "A/2", TC_FAIL);
    add(bench, add(bench, NULL, "B", TC_FAIL), "B/1", TC_PASS);
    add(bench, add(bench, NULL, "C", TC_PASS), "C/1", TC_SKIP);
    suite_settle(bench->suite);

    assert_string_equal(results_of(bench), "A/m/1 A/2 B B/1 C/1 ");
    assert_int_equal(tc_suite_totals(bench->suite)->failed, 3);
    assert_string_equal(text_of(bench, tc_case_text(first, TC_ALL_TEXT)),
                        "A/m/1\n[output of A/m]\nA/m\n[output of A]\nA");
    assert_string_equal(text_of(bench, tc_case_text(second, TC_ALL_TEXT)), "A/2");
    assert_string_equal(text_of(bench, tc_suite_text(bench->suite, TC_ALL_TEXT)),
                        "[output of C]\nC");
}

static void any_failed_attempt_decides_unless_the_reader_says_otherwise(void **state) {
    struct bench *bench = *state;
    tc_case *counted = add(bench, NULL, "counted", TC_FAIL),
            *rerun = add(bench, NULL, "rerun", TC_FAIL);
    tc_case_retry(counted);
    tc_case_write(counted, TC_STDERR, TC_STR("again"));
    tc_case_finish(counted, TC_PASS);
    tc_case_retry(rerun);
    tc_case_finish(rerun, TC_PASS);
    tc_case_decide(rerun);
    tc_case_retry(rerun);
    tc_case_finish(rerun, TC_SKIP);
    assert_int_equal(tc_case_status(rerun), TC_SKIP);
    suite_settle(bench->suite);

    assert_int_equal(tc_case_status(counted), TC_FAIL);
    assert_int_equal(tc_case_status(rerun), TC_PASS);
    assert_int_equal(tc_suite_totals(bench->suite)->flaky, 2);
    assert_int_equal(bench->notices, 5);
    assert_true(tc_str_equal(tc_case_message(counted), TC_STR("counted")));
    assert_string_equal(text_of(bench, tc_case_text(counted, TC_ALL_TEXT)),
                        "counted\n[output of attempt 2]\nagain");
}

static void a_parent_that_failed_alone_still_counts_after_a_good_rerun(void **state) {
    struct bench *bench = *state;
    tc_case *alone = add(bench, NULL, "A", TC_FAIL), *above = add(bench, NULL, "B", TC_FAIL);
    tc_case *reruns[] = {alone, above, add(bench, above, "B/1", TC_FAIL)};
    add(bench, alone, "A/1", TC_PASS);
    for (size_t at = 0; at < 3; at++) {
        tc_case_retry(reruns[at]);
        tc_case_finish(reruns[at], TC_PASS);
        tc_case_decide(reruns[at]);
    }
    suite_settle(bench->suite);

    assert_string_equal(results_of(bench), "A A/1 B/1 ");
    assert_int_equal(tc_suite_totals(bench->suite)->flaky, 2);
}

static void a_failed_suite_gets_a_case_only_if_it_shows_no_failure(void **state) {
    struct bench *bench = *state;
    add(bench, NULL, "fine", TC_PASS);
    tc_suite_write(bench->suite, TC_STDOUT, TC_STR("the reason"));
    tc_case *added = tc_suite_fail(bench->suite, TC_STR("[package failed]"), TC_STR(""));
    assert_null(tc_suite_fail(bench->suite, TC_STR("[twice]"), TC_STR("")));
    tc_case *unfinished = tc_case_add(bench->suite, NULL, TC_STR("hangs"));
    suite_settle(bench->suite);

    assert_true(tc_str_equal(tc_case_message(added), TC_STR("the reason")));
    assert_int_equal(tc_case_status(unfinished), TC_ERROR);
    assert_int_equal(tc_text_size(tc_suite_text(bench->suite, TC_ALL_TEXT)), 0);
}

static void a_lifted_case_takes_its_children_along(void **state) {
    struct bench *bench = *state;
    tc_case *top = add(bench, NULL, "T", TC_PASS), *a = add(bench, top, "T/a", TC_PASS);
    tc_case *sibling = add(bench, a, "T/a/b", TC_PASS),
            *below = add(bench, sibling, "T/a/b/c", TC_PASS);
    add(bench, a, "T/a/stays", TC_PASS);
    tc_case_lift(add(bench, a, "T/a/last", TC_PASS), top);
    tc_case_lift(sibling, top);
    add(bench, a, "T/a/late", TC_PASS);
    suite_settle(bench->suite);

    assert_string_equal(results_of(bench), "T/a/stays T/a/late T/a/last T/a/b/c ");
    assert_int_equal(tc_case_depth(below), 2);
    assert_true(tc_str_equal(tc_case_short_name(sibling), TC_STR("a/b")));
}

static void interleaved_output_past_the_budget_comes_back_whole(void **state) {
    struct bench *bench = *state;
    tc_case *tests[] = {add(bench, NULL, "", TC_PASS), add(bench, NULL, "", TC_PASS)};
    tc_buf expected = {0}, line = {0};
    for (int number = 0; number < 400000; number++) {
        line.len = 0;
        tc_buf_printf(&line, "\033[32m日本語 line\033[0m %d\r\n", number);
        tc_case_write(tests[number % 2], TC_STDOUT, tc_buf_str(&line));
        if (number % 2)
            tc_buf_printf(&expected, "日本語 line %d\n", number);
    }
    assert_true(tc_sink_size(bench->store.file) > 0);
    assert_true(
        strcmp(text_of(bench, tc_case_text(tests[1], TC_ALL_TEXT)), tc_buf_cstr(&expected)) == 0);
    tc_buf_free(&expected);
    tc_buf_free(&line);
}

static void a_limit_keeps_head_and_tail_in_whole_characters(void **state) {
    struct bench *bench = *state;
    tc_text text = tc_case_text(add(bench, NULL, "aé0123456789éz", TC_PASS), TC_ALL_TEXT);
    assert_string_equal(text_of(bench, tc_text_limit(text, 4)), "a\n[... 12 bytes cut ...]\nz");
    assert_string_equal(text_of(bench, tc_text_limit(text, 16)), "aé0123456789éz");
}

static void nesting_past_the_limit_is_refused(void **state) {
    struct bench *bench = *state;
    tc_case *test = NULL;
    for (int level = 0; level < TC_DEPTH_LIMIT; level++)
        test = add(bench, test, "x", TC_PASS);
    assert_int_equal(bench->refusals, 0);
    add(bench, test, "x", TC_PASS);
    assert_int_equal(bench->refusals, 1);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, bench_open, bench_close)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(leaves_count_and_so_does_a_parent_that_failed_alone),
        TEST(any_failed_attempt_decides_unless_the_reader_says_otherwise),
        TEST(a_parent_that_failed_alone_still_counts_after_a_good_rerun),
        TEST(a_failed_suite_gets_a_case_only_if_it_shows_no_failure),
        TEST(a_lifted_case_takes_its_children_along),
        TEST(interleaved_output_past_the_budget_comes_back_whole),
        TEST(a_limit_keeps_head_and_tail_in_whole_characters),
        TEST(nesting_past_the_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
