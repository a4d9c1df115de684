/* Telling the tests of a suite apart by name. */
#include "names.h"

/* Whether a word goes on with the byte at `at`, which may lie outside the text. */
static bool is_in_word(tc_str text, size_t at) {
    unsigned char byte = at < text.len ? (unsigned char)text.ptr[at] : ' ', lower = byte | 0x20;
    return (lower >= 'a' && lower <= 'z') || (byte >= '0' && byte <= '9') || byte == '_' ||
           byte >= 0x80;
}

tc_str name_telling_class(tc_str suite_name, const tc_case *test) {
    tc_str class = tc_case_class(test), name = tc_case_name(test);
    bool ends_suite =
        tc_str_ends(suite_name, class) && !is_in_word(suite_name, suite_name.len - class.len - 1);
    bool starts_name = tc_str_starts(name, class) && !is_in_word(name, class.len);
    return ends_suite || starts_name ? TC_STR("") : class;
}
