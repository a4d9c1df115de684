/* The two formats through which a plugin is checked. */
#include "check/fixture.h"

static tc_case *result_add(tc_suite *suite, tc_case *parent, const char *name, tc_status status) {
    tc_case *test = tc_case_add(suite, parent, tc_str_from(name));
    tc_case_set_duration(test, 1500 * TC_MILLISECOND);
    tc_case_finish(test, status);
    return test;
}

static void build_odd_text(tc_suite *suite) {
    static const char *const names[] = {
        "",         "twin",      "twin", "<b>&\"'</b> ]]> `*_|", "=SUM(A1),\"x\" # SKIP {",
        "%s %n \\", "größe 日本"};
    for (size_t at = 0; at < sizeof names / sizeof *names; at++) {
        tc_case *test = result_add(suite, NULL, names[at], (tc_status)(at % 4));
        tc_case_set_message(test, tc_str_from(names[at]));
        tc_case_add_property(test, tc_str_from(names[at]), TC_STR("two\nlines"));
        tc_case_set_location(test, (tc_location){TC_STR("a b/c_test.go"), (int64_t)at, at % 2});
        tc_case_write(test, TC_STDOUT,
                      TC_STR("\033[31mred\033[0m " FIXTURE_ESCAPE " \0\r::error::x"));
        tc_case_write(test, TC_STDERR, TC_STR("</script>\n```\nnot ok 1\n--- FAIL: X (0.00s)\n"));
    }
}

static void build_odd_shapes(tc_suite *suite) {
    tc_case_add(suite, NULL, TC_STR("unfinished, with no time"));
    tc_case *parent = result_add(suite, NULL, "alone", TC_FAIL);
    result_add(suite, parent, "alone/passes", TC_PASS);

    tc_buf name = {0};
    parent = NULL;
    for (int depth = 0; depth < 200; depth++) {
        tc_buf_printf(&name, depth ? "/%d" : "deep", depth);
        parent = result_add(suite, parent, tc_buf_cstr(&name), TC_FAIL);
        tc_case_write(parent, TC_STDOUT, TC_STR("a parent's text\n"));
    }
    tc_buf_free(&name);

    tc_case *flaky = result_add(suite, NULL, "flaky", TC_FAIL);
    tc_case_retry(flaky);
    tc_case_finish(flaky, TC_PASS);
    tc_case_decide(flaky);

    tc_case *benchmark = result_add(suite, NULL, "BenchmarkOdd", TC_PASS);
    for (int sample = 0; sample < 3; sample++) {
        tc_case_add_sample(benchmark, sample);
        tc_case_add_metric(benchmark, sample * 1e15, TC_STR("ns/op"));
        tc_case_add_metric(benchmark, -0.25, TC_STR("misses/op"));
    }

    tc_case *chatty = result_add(suite, NULL, "more output than stays in memory", TC_FAIL);
    for (int line = 0; line < 100000; line++)
        tc_case_write(chatty, TC_DETAIL,
                      TC_STR("the same line of output, over and over again: é\n"));
}

static void results_line(void *state, tc_source *source, const tc_line *line) {
    tc_suite_close(tc_suite_open(source, TC_STR("no cases")));
    if (!tc_str_equal(line->text, TC_STR("awkward")))
        return;
    tc_suite *text = tc_suite_open(source, TC_STR("<odd> \"text\""));
    tc_suite *shapes = tc_suite_open(source, TC_STR("odd/shapes"));
    build_odd_text(text);
    build_odd_shapes(shapes);
    tc_suite_close(text);
    tc_suite_close(shapes);

    tc_run_begin(source, TC_STR("a second run"));
    tc_suite *broken = tc_suite_open(source, TC_STR("odd/shapes"));
    tc_suite_set_start(broken, 1700000000 * TC_SECOND);
    tc_suite_set_duration(broken, 0);
    tc_suite_write(broken, TC_STDOUT, TC_STR("a.go:1: undefined: x"));
    tc_suite_fail(broken, TC_STR("[build failed]"), TC_STR("undefined: x"));
    tc_suite_close(broken);
}

static void digest_suite(void *state, tc_sink *sink, const tc_suite *suite) {
    tc_sink_printf(sink, "suite %.*s\n", TC_ARG(tc_suite_name(suite)));
    tc_sink_write_text(sink, tc_suite_text(suite, TC_ALL_TEXT), TC_RAW, TC_STR("  "));
    for (const tc_case *test = tc_suite_first_case(suite); test; test = tc_case_next(test)) {
        tc_sink_printf(sink, "%s %.*s %lld %.*s\n", tc_status_name(tc_case_status(test)),
                       TC_ARG(tc_case_name(test)), (long long)tc_case_duration(test),
                       TC_ARG(tc_case_message(test)));
        tc_sink_write_text(sink, tc_case_text(test, TC_ALL_TEXT), TC_RAW, TC_STR("  "));
    }
}

static const tc_reader results_reader = {.name = FIXTURE_READER, .line = results_line};
static const tc_writer digest_writer = {.name = FIXTURE_WRITER, .suite = digest_suite};
const tc_plugin fixture_plugin =
    TC_PLUGIN_OF(TC_READERS(&results_reader), TC_WRITERS(&digest_writer));
