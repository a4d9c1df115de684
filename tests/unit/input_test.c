/* The input layer: lines, decoding and prefixes, and that cutting the input changes nothing. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <testconv/convert.h>

#include "input/decode.h"
#include "input/prefix.h"

enum { MIB = 1 << 20 };

static const size_t PIECE_SIZES[] = {1, 2, 3, 7, 64, 4093};
#define FOR_EACH(item, array)                                                                      \
    for (__typeof__ (&(array)[0])(item) = (array);                                                 \
         (item) < (array) + sizeof(array) / sizeof *(array); (item)++)

static void assert_text(tc_str text, const char *wanted) {
    tc_buf copy = {0};
    tc_buf_append(&copy, text);
    assert_string_equal(tc_buf_cstr(&copy), wanted);
    tc_buf_free(&copy);
}

/* Writes "1:text;", with "+" before a later piece, and "..." after one that has no line end. */
static void describe_line(void *out, const struct raw_line *line) {
    tc_buf_printf(out, "%s%d:", line->continued ? "+" : "", (int)line->number);
    if (line->text.len < 100)
        tc_buf_append(out, line->text);
    else
        tc_buf_printf(out, "(%zu)", line->text.len);
    tc_buf_printf(out, "%s;", line->ended ? "" : "...");
    if (line->text.len && memchr(line->text.ptr, '\033', line->text.len))
        assert_true(line->has_escape);
}

static void assert_lines_at(tc_str bytes, size_t size, const char *encoding, const char *wanted) {
    tc_buf seen = {0};
    struct lines lines = {.fn = describe_line, .data = &seen};
    struct decoder decoder = {.encoding = encoding, .lines = &lines};
    for (; bytes.len; bytes = tc_str_skip(bytes, size))
        decoder_feed(&decoder, tc_str_head(bytes, size));
    decoder_end(&decoder);
    assert_text(tc_buf_str(&seen), wanted);
    decoder_free(&decoder);
    lines_free(&lines);
    tc_buf_free(&seen);
}

static void assert_lines(tc_str bytes, const char *encoding, const char *wanted) {
    FOR_EACH(size, PIECE_SIZES) { assert_lines_at(bytes, *size, encoding, wanted); }
}

static void lines_lose_their_ends(void **state) {
    assert_lines(TC_STR("a\nb\r\n\nc\rd\r\r\n\033e\nf\n\033g\nh"), NULL,
                 "1:a;2:b;3:;4:c\rd;5:\033e;6:f;7:\033g;8:h...;");
    assert_lines(TC_STR("a\r\rb\r"), NULL, "1:a\r\rb...;");
    assert_lines(TC_STR("a"), NULL, "1:a...;");
    assert_lines(TC_STR(""), NULL, "");
}

static void a_long_line_is_cut_between_characters(void **state) {
    tc_buf text = {0};
    tc_buf_append(&text, TC_STR("x"));
    while (text.len < 9 * MIB)
        tc_buf_append(&text, TC_STR("é"));
    tc_buf_append(&text, TC_STR("\r\nend\n"));
    const size_t sizes[] = {4093, MIB, 4 * MIB, 4 * MIB + 1, 16 * MIB};
    FOR_EACH(size, sizes) {
        assert_lines_at(tc_buf_str(&text), *size, NULL,
                        "1:(4194303)...;+1:(4194304)...;+1:(1048578);2:end;");
    }
    tc_buf_free(&text);
}

static void a_mark_names_the_encoding(void **state) {
    assert_lines(TC_STR("\xef\xbb\xbfé\n"), "LATIN1", "1:é;");
    assert_lines(TC_STR("\xff\xfe\xe9\0\r\0\n\0\x3d\xd8\0\xde"), NULL, "1:é;2:😀...;");
    assert_lines(TC_STR("\xfe\xff\0\xe9\0\n"), NULL, "1:é;");
    assert_lines(TC_STR("\xe9\n"), "LATIN1", "1:é;");
}

static void bad_bytes_spoil_one_character(void **state) {
    assert_lines(TC_STR("\xff\xfex\0\0\xdcy\0\n\0z"), NULL, "1:x\xffy;2:\xff...;");
    assert_lines(TC_STR("x\x81y\n"), "CP1252", "1:x\xffy;");
}

static void prefixes_are_recognised(void **state) {
    static const struct {
        const char *line, *rest, *label, *date;
    } cases[] = {
        {"2026-03-01T10:00:01.1234567Z  x", " x", "", "2026-03-01T10:00:01.1234567Z"},
        {"2026-03-01T10:00:01+01:00", "", "", "2026-03-01T10:00:01+01:00"},
        {"2026-03-01T10:00:01.5Z 01O x", "x", "", "2026-03-01T10:00:01.5Z"},
        {"2026-03-01T10:00:01.5Z 00E+x", "x", "", "2026-03-01T10:00:01.5Z"},
        {"[2026-03-01 10:00:01] x", "x", "", "2026-03-01 10:00:01"},
        {"[10:00:01] x", "x", "", ""},
        {"10:00:01  x", "x", "", ""},
        {"00:00:01.250 x", "x", "", ""},
        {"[go 1.26] \tx", "\tx", "go 1.26", ""},
        {"#12 3.456 x", "x", "#12", ""},
        {"shop_db.1  | x", "x", "shop_db.1", ""},
        {"unit (mac)\tTest\t2026-03-01T10:00:01Z x", "x", "unit (mac)", "2026-03-01T10:00:01Z"},
    };
    FOR_EACH(each, cases) {
        tc_str text = tc_str_from(each->line);
        struct prefix prefix;
        assert_true(prefix_eat(&text, &(struct prefix_habits){0}, &prefix));
        assert_text(text, each->rest);
        assert_text(prefix.label, each->label);
        assert_text(prefix.date, each->date);
    }
}

static void other_text_is_no_prefix(void **state) {
    const char *const lines[] = {
        "",     "ok  \tpkg\t0.1s", "#12 DONE 3.4s", "# pkg [pkg.test]", "a|b", "[]",
        "[a]b", "10:00:01.",       "2026-03-01",    "    a | b"};
    FOR_EACH(line, lines) {
        tc_str text = tc_str_from(*line);
        struct prefix prefix;
        assert_false(prefix_eat(&text, &(struct prefix_habits){0}, &prefix));
        assert_text(text, *line);
    }
}

static void keep(void *out, tc_str chunk) { tc_buf_append(out, chunk); }
static void fail_on_message(void *data, const char *message) { fail_msg("%s", message); }

static tc_buf convert(const tc_context *context, tc_str log, size_t size) {
    tc_buf report = {0};
    tc_conversion *conversion = tc_conversion_new(context);
    assert_true(tc_conversion_add_callback(conversion, "jsonl", keep, &report));
    tc_input *input = tc_input_open(conversion, "log");
    for (; log.len; log = tc_str_skip(log, size))
        assert_true(tc_input_feed(input, tc_str_head(log, size)));
    tc_input_close(input);
    tc_totals totals;
    assert_int_equal(tc_conversion_finish(conversion, &totals), TC_RED);
    assert_int_equal(totals.cases, 2);
    return report;
}

static void pieces_change_no_report(void **state) {
    const char *const logs[] = {
        "make test\r\n=== RUN   TestA\r\n[x] é\r\n--- FAIL: TestA (0.10s)\r\n"
        "--- SKIP: TestB (0.00s)\r\nFAIL\tshop\t0.2s",
        "a  | 1..1\nb  | 1..1\ndb | ready\n\033[36mb  | \033[0mnot ok 1\na  | ok 1\n",
        "<testsuite name='s'><testcase name='a'><failure>\n=== RUN   TestQuoted\n"
        "--- FAIL: TestQuoted (0.00s)\n</failure></testcase><testcase name='b'/></testsuite>",
    };
    tc_context *context = tc_context_new(fail_on_message, NULL);
    assert_true(tc_context_load_defaults(context));
    FOR_EACH(log, logs) {
        tc_buf whole = convert(context, tc_str_from(*log), SIZE_MAX);
        FOR_EACH(size, PIECE_SIZES) {
            tc_buf cut = convert(context, tc_str_from(*log), *size);
            assert_text(tc_buf_str(&cut), tc_buf_cstr(&whole));
            tc_buf_free(&cut);
        }
        tc_buf_free(&whole);
    }
    tc_context_free(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_lose_their_ends),
        cmocka_unit_test(a_long_line_is_cut_between_characters),
        cmocka_unit_test(a_mark_names_the_encoding),
        cmocka_unit_test(bad_bytes_spoil_one_character),
        cmocka_unit_test(prefixes_are_recognised),
        cmocka_unit_test(other_text_is_no_prefix),
        cmocka_unit_test(pieces_change_no_report),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
