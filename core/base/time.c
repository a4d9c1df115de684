/* Timestamps, to and from text. A log has one for each test, which makes strptime, timegm and
 * strftime, with their locale and time-zone look-ups, cost more than all the rest of a test. */
#include <testconv/base.h>
#include <time.h>

/* Takes exactly `count` digits; -1 if they are not there. */
static int take_digits(tc_str *text, size_t count) {
    if (text->len < count)
        return -1;
    int value = 0;
    for (size_t at = 0; at < count; at++) {
        if (text->ptr[at] < '0' || text->ptr[at] > '9')
            return -1;
        value = value * 10 + (text->ptr[at] - '0');
    }
    *text = tc_str_skip(*text, count);
    return value;
}

static int take_field(tc_str *text, tc_str separator) {
    return tc_str_eat(text, separator) ? take_digits(text, 2) : -1;
}

/* Counts in years that begin in March, so that the leap day comes last. */
static int64_t days_since_1970(int year, int month, int day) {
    year -= month <= 2;
    int day_of_year = (153 * ((month + 9) % 12) + 2) / 5 + day - 1;
    return year * 365 + year / 4 - year / 100 + year / 400 + day_of_year - 719468;
}

static tc_time take_fraction(tc_str *text) {
    tc_time fraction = 0;
    if (!tc_str_eat(text, TC_STR(".")) && !tc_str_eat(text, TC_STR(",")))
        return 0;
    int digit, step = TC_SECOND;
    while ((digit = take_digits(text, 1)) >= 0) {
        step /= 10;
        fraction += digit * step;
    }
    return fraction;
}

/* Minutes east of UTC. */
static bool zone_parse(tc_str text, int *minutes) {
    tc_str_eat(&text, TC_STR(" "));
    *minutes = 0;
    if (!text.len || tc_str_equal(text, TC_STR("Z")) || tc_str_equal(text, TC_STR("UTC")))
        return true;
    bool west = tc_str_eat(&text, TC_STR("-"));
    int hours = west ? take_digits(&text, 2) : take_field(&text, TC_STR("+"));
    tc_str_eat(&text, TC_STR(":"));
    int rest = text.len ? take_digits(&text, 2) : 0;
    *minutes = (west ? -1 : 1) * (hours * 60 + rest);
    return hours >= 0 && rest >= 0 && !text.len;
}

tc_time tc_parse_time(tc_str text) {
    int year = take_digits(&text, 4);
    int month = take_field(&text, TC_STR("-"));
    int day = take_field(&text, TC_STR("-"));
    int hour =
        tc_str_eat(&text, TC_STR(" ")) ? take_digits(&text, 2) : take_field(&text, TC_STR("T"));
    int minute = take_field(&text, TC_STR(":"));
    int second = tc_str_eat(&text, TC_STR(":")) ? take_digits(&text, 2) : 0;
    tc_time fraction = take_fraction(&text);
    int zone;
    /* Nanoseconds in 64 bits reach from 1678 to 2262. */
    if (year < 1700 || year > 2250 || month < 1 || month > 12 || day < 1 || day > 31 || hour < 0 ||
        hour > 24 || minute < 0 || minute > 59 || second < 0 || second > 60 ||
        !zone_parse(text, &zone))
        return TC_UNSET;
    int64_t minutes = (days_since_1970(year, month, day) * 24 + hour) * 60 + minute - zone;
    return (minutes * 60 + second) * TC_SECOND + fraction;
}

static void put_digits(char *end, int count, int64_t value) {
    for (; count--; value /= 10)
        *--end = (char)('0' + value % 10);
}

tc_str tc_format_time(tc_digits *room, tc_time time, int decimals) {
    tc_time fraction = (time % TC_SECOND + TC_SECOND) % TC_SECOND;
    time_t seconds = time / TC_SECOND - (time < 0 && fraction);
    struct tm parts;
    if (time == TC_UNSET || decimals < 0 || decimals > 9 || !gmtime_r(&seconds, &parts))
        return TC_STR("");
    char *text = memcpy(room->text, "YYYY-MM-DDThh:mm:ss.", sizeof "YYYY-MM-DDThh:mm:ss.");
    put_digits(text + 4, 4, parts.tm_year + 1900);
    put_digits(text + 7, 2, parts.tm_mon + 1);
    put_digits(text + 10, 2, parts.tm_mday);
    put_digits(text + 13, 2, parts.tm_hour);
    put_digits(text + 16, 2, parts.tm_min);
    put_digits(text + 19, 2, parts.tm_sec);
    put_digits(text + 29, 9, fraction);
    size_t length = decimals ? 20 + (size_t)decimals : 19;
    memcpy(text + length, "Z", sizeof "Z");
    return tc_str_make(text, length + 1);
}
