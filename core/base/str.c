/* Searching and trimming strings. */
#include <testconv/base.h>

static bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

bool tc_str_cut(tc_str str, tc_str separator, tc_str *before, tc_str *after) {
    const char *at = NULL;
    if (separator.len && str.len >= separator.len)
        at = memmem(str.ptr, str.len, separator.ptr, separator.len);
    size_t length = at ? (size_t)(at - str.ptr) : str.len;
    if (before)
        *before = tc_str_head(str, length);
    if (after)
        *after = tc_str_skip(str, length + separator.len);
    return at != NULL;
}

tc_str tc_str_word(tc_str *str) {
    size_t start = 0;
    while (start < str->len && is_space(str->ptr[start]))
        start++;
    size_t end = start;
    while (end < str->len && !is_space(str->ptr[end]))
        end++;
    tc_str word = tc_str_skip(tc_str_head(*str, end), start);
    *str = tc_str_skip(*str, end);
    return word;
}

tc_str tc_str_trim(tc_str str) {
    while (str.len && is_space(str.ptr[str.len - 1]))
        str.len--;
    size_t start = 0;
    while (start < str.len && is_space(str.ptr[start]))
        start++;
    return tc_str_skip(str, start);
}

tc_str tc_str_clip(tc_str str, size_t count) {
    if (count >= str.len)
        return str;
    for (int back = 0; back < 3 && count && (str.ptr[count] & 0xc0) == 0x80; back++)
        count--;
    return tc_str_head(str, count);
}

int tc_str_compare(tc_str a, tc_str b) {
    size_t common = a.len < b.len ? a.len : b.len;
    int order = common ? memcmp(a.ptr, b.ptr, common) : 0;
    return order ? order : (a.len > b.len) - (a.len < b.len);
}
