/* Numbers, times, the map and the text filters. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/filter.h"

#define assert_str(actual, expected)                                                               \
    do {                                                                                           \
        tc_str got = (actual);                                                                     \
        if (!tc_str_equal(got, TC_STR(expected)))                                                  \
            fail_msg("\"%.*s\" is not \"%s\"", TC_ARG(got), expected);                             \
    } while (0)

static void durations_parse_as_people_write_them(void **state) {
    static const struct {
        const char *text;
        tc_time millis;
    } rows[] = {{"1.5", 1500}, {"1,5", 1500}, {"1,234.5", 1234500}, {"1.234,5", 1234500},
                {"1e-3", 1},   {" 2 ", 2000}, {".25", 250},         {"1,234,567", 1234567000},
                {"0", 0},      {"7.", 7000}};
    for (size_t at = 0; at < sizeof rows / sizeof *rows; at++)
        assert_int_equal(tc_parse_duration(tc_str_from(rows[at].text), TC_SECOND),
                         rows[at].millis * TC_MILLISECOND);
    static const char *const bad[] = {"", "-1", "NaN", "inf", "1s", "0x10", "1e99", "1.2.3"};
    for (size_t at = 0; at < sizeof bad / sizeof *bad; at++)
        assert_true(tc_parse_duration(tc_str_from(bad[at]), TC_SECOND) == TC_UNSET);
}

static void integers_parse_whole_or_not_at_all(void **state) {
    int64_t value = 0;
    assert_true(tc_parse_int(TC_STR("-9223372036854775807"), &value));
    assert_true(value == -INT64_MAX);
    assert_false(tc_parse_int(TC_STR("9223372036854775808"), &value));
    assert_false(tc_parse_int(TC_STR("-"), &value));
    assert_false(tc_parse_int(TC_STR("1 "), &value));
}

static void numbers_format(void **state) {
    tc_digits room;
    assert_str(tc_format_seconds(&room, 1999500000, 3), "2.000");
    assert_str(tc_format_seconds(&room, 5, 9), "0.000000005");
    assert_str(tc_format_seconds(&room, TC_UNSET, 3), "");
    assert_str(tc_format_int(&room, -120), "-120");
    assert_str(tc_format_number(&room, 0.1 + 0.2), "0.30000000000000004");
    assert_str(tc_format_number(&room, 75.06), "75.06");
    assert_str(tc_format_duration(&room, 999600000), "1.00s");
    assert_str(tc_format_duration(&room, 59999 * TC_MILLISECOND), "1m00s");
    assert_str(tc_format_duration(&room, 7380 * TC_SECOND), "2h03m");
}

static void times_parse_in_any_zone(void **state) {
    tc_digits room;
    assert_str(tc_format_time(&room, tc_parse_time(TC_STR("2024-03-01T00:30:01.25+01:00")), 3),
               "2024-02-29T23:30:01.250Z");
    assert_str(tc_format_time(&room, tc_parse_time(TC_STR("1969-12-31 18:59:59,5 -0500")), 1),
               "1969-12-31T23:59:59.5Z");
    assert_true(tc_parse_time(TC_STR("2024-13-01T00:00:00Z")) == TC_UNSET);
    assert_true(tc_parse_time(TC_STR("0001-01-01T00:00:00Z")) == TC_UNSET);
    /* Formatting goes through gmtime, so this holds the parser's calendar against libc's. */
    for (tc_time time = -8000000000 * TC_SECOND; time < 8000000000 * TC_SECOND;
         time += 1234567 * TC_SECOND + 89)
        assert_true(tc_parse_time(tc_format_time(&room, time, 9)) == time);
}

static void a_buffer_always_has_room_for_its_nul(void **state) {
    tc_buf buf = {0};
    for (size_t size = 0; size < 300; size++) {
        assert_non_null(tc_buf_extend(&buf, size % 100 ? 1 : size));
        assert_true(buf.len < buf.capacity);
    }
    tc_buf_free(&buf);
}

static void map_agrees_with_an_array(void **state) {
    enum { KEYS = 500 };
    static char keys[KEYS][24];
    void *values[KEYS] = {0};
    tc_map map = {0};
    unsigned seed = 1;
    for (int step = 0; step < 50000; step++) {
        int at = rand_r(&seed) % KEYS;
        snprintf(keys[at], sizeof keys[at], at % 2 ? "%d" : "a long key, %d", at);
        assert_ptr_equal(tc_map_get(&map, tc_str_from(keys[at])), values[at]);
        values[at] = rand_r(&seed) % 3 ? keys[step % KEYS] : NULL;
        assert_true(tc_map_put(&map, tc_str_from(keys[at]), values[at]));
    }
    size_t count = 0;
    for (int at = 0; at < KEYS; at++)
        count += values[at] != NULL;
    assert_int_equal(map.count, count);
    tc_map_free(&map);
}

static void filters_leave_only_text(void **state) {
    tc_buf room = {0};
    const tc_str text =
        TC_STR("\033[1;31mred\033[0m\033[2J\033]0;title\a\0\r\nb\rc\033\xe2\x80\xa8");
    assert_str(tc_str_filter(text, TC_PLAIN, &room), "red␀\nb\nc␛\n");
    assert_str(tc_str_filter(text, TC_COLOURED, &room), "\033[1;31mred\033[0m␀\nb\nc␛\n");
    assert_ptr_equal(tc_str_filter(text, TC_RAW, &room).ptr, text.ptr);
    assert_str(tc_str_filter(TC_STR("é\xe9 \xc0\x80 \xed\xa0\x80 \xf0\x9f"), TC_RAW, &room),
               "é� �� ��� �");
    assert_str(tc_str_filter(TC_STR("\xef\xbf\xbf\xc2\x9b"), TC_PLAIN, &room), "��");
    bool repaired = false;
    assert_str(filter_line(TC_STR("\n two  words \n\t  and\033[0m more\n"), &room, &repaired),
               "two  words and more");
    tc_buf_free(&room);
}

static void filtering_in_two_pieces_changes_nothing(void **state) {
    const tc_str text = TC_STR("a\r\n日本\033[38;5;1mb\033]8;;http://x\033\\c\033(B\xff\r");
    tc_buf whole = {0}, pieces = {0};
    tc_str expected = tc_str_filter(text, TC_COLOURED, &whole);
    for (size_t cut = 0; cut <= text.len; cut++) {
        struct filter filter = {TC_COLOURED, tc_buf_take_chunk, &pieces, false};
        pieces.len = 0;
        size_t used = filter_run(&filter, tc_str_head(text, cut), false);
        filter_run(&filter, tc_str_skip(text, used), true);
        assert_true(tc_str_equal(tc_buf_str(&pieces), expected));
    }
    tc_buf_free(&whole);
    tc_buf_free(&pieces);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(durations_parse_as_people_write_them),
        cmocka_unit_test(integers_parse_whole_or_not_at_all),
        cmocka_unit_test(numbers_format),
        cmocka_unit_test(times_parse_in_any_zone),
        cmocka_unit_test(a_buffer_always_has_room_for_its_nul),
        cmocka_unit_test(map_agrees_with_an_array),
        cmocka_unit_test(filters_leave_only_text),
        cmocka_unit_test(filtering_in_two_pieces_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
