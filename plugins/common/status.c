/* The words that test tools have for what became of a test. */
#include "status.h"

static const char *const words[] = {
    [TC_PASS] = "run completed passed pass ok success successful succeeded executed finished done "
                "fixed flaky",
    [TC_FAIL] = "failed fail failure regression",
    [TC_ERROR] = "error errored broken",
    [TC_SKIP] = "skipped skip notrun notexecuted disabled suppressed filtered ignored pending todo "
                "untested inconclusive xfail xfailed"};

/* By hand, since strncasecmp follows the locale of a program that embeds us. */
static bool spells(tc_str text, tc_str word) {
    size_t matched = 0;
    for (size_t at = 0; at < text.len; at++) {
        char letter = text.ptr[at];
        bool is_gap = letter == ' ' || letter == '_' || letter == '-';
        if (!is_gap && (matched == word.len || (letter | 0x20) != word.ptr[matched++]))
            return false;
    }
    return matched == word.len;
}

bool status_word_is(tc_str text, const char *word) {
    return spells(tc_str_trim(text), tc_str_from(word));
}

bool status_parse(tc_str word, tc_status *status) {
    word = tc_str_trim(word);
    for (tc_status each = TC_PASS; word.len && each <= TC_SKIP; each++) {
        for (tc_str list = tc_str_from(words[each]); list.len;) {
            if (spells(word, tc_str_word(&list))) {
                *status = each;
                return true;
            }
        }
    }
    return false;
}
