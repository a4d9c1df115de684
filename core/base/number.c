/* Numbers and durations, to and from text, whatever the locale. */
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <testconv/base.h>

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

/* The magnitude comes first, so the result is never TC_UNSET, which formats as nothing. */
bool tc_parse_int(tc_str text, int64_t *value) {
    int sign = tc_str_eat(&text, TC_STR("-")) ? -1 : 1;
    int64_t total = 0;
    for (size_t at = 0; at < text.len; at++)
        if (!is_digit(text.ptr[at]) || __builtin_mul_overflow(total, 10, &total) ||
            __builtin_add_overflow(total, text.ptr[at] - '0', &total))
            return false;
    if (text.len)
        *value = sign * total;
    return text.len > 0;
}

/* A program that embeds us may have chosen a locale with a decimal comma. */
static locale_t locale_enter_c(void) { return uselocale(newlocale(LC_ALL_MASK, "C", NULL)); }

static void locale_leave(locale_t previous) {
    locale_t ours = uselocale(previous);
    if (ours != previous)
        freelocale(ours);
}

bool tc_parse_number(tc_str text, double *value) {
    char copy[400], *end;
    if (!text.len || text.len >= sizeof copy)
        return false;
    memcpy(copy, text.ptr, text.len);
    copy[text.len] = '\0';
    if (strspn(copy, "0123456789+-.eE") != text.len)
        return false;
    locale_t previous = locale_enter_c();
    double parsed = strtod(copy, &end);
    locale_leave(previous);
    if (*end || !isfinite(parsed))
        return false;
    *value = parsed;
    return true;
}

/* "12.345", which nearly every duration is, without rounding. */
static tc_time duration_parse_plain(tc_str text, tc_time unit) {
    tc_time total = 0;
    size_t at = 0;
    for (; at < text.len && is_digit(text.ptr[at]); at++)
        if (at > 8)
            return TC_UNSET;
        else
            total = total * 10 + (text.ptr[at] - '0');
    if (!at || unit > TC_SECOND || (at < text.len && text.ptr[at++] != '.'))
        return TC_UNSET;
    for (total *= unit; at < text.len; at++) {
        if (!is_digit(text.ptr[at]) || unit % 10)
            return TC_UNSET;
        unit /= 10;
        total += (text.ptr[at] - '0') * unit;
    }
    return total;
}

/* The last point or comma is the decimal mark, unless it is one of several alike. */
static tc_str number_regularise(tc_str text, char *room) {
    size_t mark = text.len, length = 0;
    for (size_t at = 0; at < text.len; at++)
        if (text.ptr[at] == '.' || text.ptr[at] == ',')
            mark = at;
    if (mark < text.len && text.ptr[mark] == ',' && memchr(text.ptr, ',', mark))
        mark = text.len;
    for (size_t at = 0; at < text.len; at++) {
        bool groups = mark == text.len ? text.ptr[at] == ','
                                       : text.ptr[at] == (text.ptr[mark] == '.' ? ',' : '.');
        if (at == mark)
            room[length++] = '.';
        else if (!groups)
            room[length++] = text.ptr[at];
    }
    return tc_str_make(room, length);
}

tc_time tc_parse_duration(tc_str text, tc_time unit) {
    tc_time plain = duration_parse_plain(text, unit);
    char room[64];
    double count;
    if (plain != TC_UNSET || text.len > sizeof room ||
        !tc_parse_number(number_regularise(tc_str_trim(text), room), &count))
        return plain;
    double nanoseconds = count * (double)unit + 0.5;
    return count >= 0 && nanoseconds < 9e18 ? (tc_time)nanoseconds : TC_UNSET;
}

/* `count` with a point before its last `decimals` digits. */
static tc_str format_fixed(tc_digits *room, bool negative, uint64_t count, int decimals) {
    char *end = room->text + sizeof room->text - 1, *at = end;
    *end = '\0';
    for (int place = 0; count || place <= decimals; place++, count /= 10) {
        if (place && place == decimals)
            *--at = '.';
        *--at = (char)('0' + count % 10);
    }
    if (negative)
        *--at = '-';
    return tc_str_make(at, (size_t)(end - at));
}

static uint64_t magnitude(int64_t value) { return value < 0 ? -(uint64_t)value : (uint64_t)value; }

tc_str tc_format_int(tc_digits *room, int64_t value) {
    return value == TC_UNSET ? TC_STR("") : format_fixed(room, value < 0, magnitude(value), 0);
}

tc_str tc_format_number(tc_digits *room, double value) {
    locale_t previous = locale_enter_c();
    tc_digits trial;
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(trial.text, sizeof trial.text, "%.*g", digits, value);
        if (strtod(trial.text, NULL) == value)
            break;
    }
    locale_leave(previous);
    *room = trial;
    return tc_str_from(room->text);
}

tc_str tc_format_seconds(tc_digits *room, tc_time duration, int decimals) {
    static const uint32_t steps[] = {1000000000, 100000000, 10000000, 1000000, 100000,
                                     10000,      1000,      100,      10,      1};
    if (duration == TC_UNSET || decimals < 0 || decimals > 9)
        return TC_STR("");
    uint64_t count = (magnitude(duration) + steps[decimals] / 2) / steps[decimals];
    return format_fixed(room, duration < 0 && count, count, decimals);
}

tc_str tc_format_duration(tc_digits *room, tc_time duration) {
    if (duration < 0)
        return TC_STR("");
    unsigned long long millis = ((uint64_t)duration + 500000) / 1000000;
    unsigned long long centis = (millis + 5) / 10, seconds = (millis + 500) / 1000;
    if (millis < 1000)
        snprintf(room->text, sizeof room->text, "%llums", millis);
    else if (centis < 6000)
        snprintf(room->text, sizeof room->text, "%llu.%02llus", centis / 100, centis % 100);
    else if (seconds < 3600)
        snprintf(room->text, sizeof room->text, "%llum%02llus", seconds / 60, seconds % 60);
    else
        snprintf(room->text, sizeof room->text, "%lluh%02llum", seconds / 3600, seconds / 60 % 60);
    return tc_str_from(room->text);
}
