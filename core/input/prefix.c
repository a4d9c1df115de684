/* Recognises the prefixes of CI systems. Each eat_ function may leave `*text` anywhere if it fails.
 */
#include "input/prefix.h"

enum { LABEL_LIMIT = 200 };

static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static bool is_space(char c) { return c == ' '; }
static bool is_in_field(char c) { return c != '\t'; }
static bool is_in_brackets(char c) { return c != ']'; }

static bool is_in_service(char c) {
    return is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '-' || c == '_' ||
           c == '.';
}

static inline tc_str eat_while(tc_str *text, bool (*wanted)(char)) {
    size_t count = 0;
    while (count < text->len && count < LABEL_LIMIT && wanted(text->ptr[count]))
        count++;
    tc_str run = tc_str_head(*text, count);
    *text = tc_str_skip(*text, count);
    return run;
}

/* In a shape, 0 stands for any digit. Takes all of it or nothing. */
static inline bool eat_shape(tc_str *text, const char *shape) {
    size_t count = 0;
    for (; shape[count]; count++)
        if (count == text->len ||
            !(shape[count] == '0' ? is_digit(text->ptr[count]) : text->ptr[count] == shape[count]))
            return false;
    *text = tc_str_skip(*text, count);
    return true;
}

/* The space that ends a prefix, which editors trim from a line that holds nothing else. */
static bool eat_gap(tc_str *text) { return !text->len || eat_shape(text, " "); }

static bool eat_clock(tc_str *text) {
    if (!eat_shape(text, "00:00:00"))
        return false;
    if (eat_shape(text, ".0") || eat_shape(text, ",0"))
        eat_while(text, is_digit);
    return true;
}

static bool eat_date(tc_str *text, tc_str *date) {
    tc_str start = *text;
    if (!eat_shape(text, "0000-00-00") || !(eat_shape(text, "T") || eat_shape(text, " ")) ||
        !eat_clock(text))
        return false;
    static const char *const ZONES[] = {"Z", "+00:00", "-00:00", "+0000", "-0000"};
    for (size_t i = 0; i < sizeof ZONES / sizeof *ZONES && !eat_shape(text, ZONES[i]);)
        i++;
    *date = tc_str_head(start, start.len - text->len);
    return true;
}

/* What GitLab adds to its stamp: a number, O or E, and a flag. */
static struct channel eat_channel(tc_str *text) {
    tc_str rest = *text;
    if (!eat_shape(&rest, "00O") && !eat_shape(&rest, "00E"))
        return (struct channel){0};
    struct channel channel = {text->ptr, eat_shape(&rest, "+")};
    if (!channel.continues && !eat_gap(&rest))
        return (struct channel){0};
    *text = rest;
    return channel;
}

struct channel prefix_eat_channel(tc_str *text) {
    return eat_shape(text, "0000-00-00T00:00:00.000000Z ") ? eat_channel(text)
                                                           : (struct channel){0};
}

bool prefix_eat_severity(tc_str *text) {
    return eat_shape(text, "##[error]") || eat_shape(text, "##[warning]") ||
           eat_shape(text, "##[notice]");
}

/* "2026-03-01T10:00:01.1234567Z " of GitHub, Azure, GitLab, docker and kubectl. GitHub starts each
 * step with a byte-order mark. */
static bool eat_stamp(tc_str *text, struct prefix_habits *habits, struct prefix *prefix) {
    eat_shape(text, "\xef\xbb\xbf");
    if (!eat_date(text, &prefix->date) || !eat_gap(text))
        return false;
    eat_channel(text);
    prefix_eat_severity(text);
    return true;
}

/* "[2026-03-01T10:00:01.123Z] " or "[10:00:01] " of Jenkins' timestamper. */
static bool eat_bracketed_stamp(tc_str *text, struct prefix_habits *habits, struct prefix *prefix) {
    return eat_shape(text, "[") && (eat_clock(text) || eat_date(text, &prefix->date)) &&
           eat_shape(text, "]") && eat_gap(text);
}

/* "10:00:01 " of the same. It is followed by one space or two, and the first line shows which. */
static bool eat_time_of_day(tc_str *text, struct prefix_habits *habits, struct prefix *prefix) {
    if (!eat_clock(text) || !eat_gap(text))
        return false;
    if (!habits->clock_gap && text->len)
        habits->clock_gap = text->ptr[0] == ' ' ? 2 : 1;
    if (habits->clock_gap == 2)
        eat_gap(text);
    return true;
}

/* "[linux] " of a parallel Jenkins branch, or "[pod/name/container] " of kubectl. */
static bool eat_branch(tc_str *text, struct prefix_habits *habits, struct prefix *prefix) {
    if (!eat_shape(text, "["))
        return false;
    prefix->label = eat_while(text, is_in_brackets);
    return prefix->label.len && eat_shape(text, "]") && eat_gap(text);
}

/* "#12 3.456 " of BuildKit: a step, and the seconds since it began. */
static bool eat_build_step(tc_str *text, struct prefix_habits *habits, struct prefix *prefix) {
    tc_str start = *text;
    if (!eat_shape(text, "#0"))
        return false;
    eat_while(text, is_digit);
    prefix->label = tc_str_head(start, start.len - text->len);
    prefix->is_build_step = true;
    return eat_shape(text, " ") && eat_while(text, is_digit).len && eat_shape(text, ".") &&
           eat_while(text, is_digit).len && eat_gap(text);
}

/* "tests-1  | " of docker compose. */
static bool eat_service(tc_str *text, struct prefix_habits *habits, struct prefix *prefix) {
    prefix->label = eat_while(text, is_in_service);
    return prefix->label.len && eat_while(text, is_space).len && eat_shape(text, "|") &&
           eat_gap(text);
}

/* "job<tab>step<tab>" and a stamp, of `gh run view --log`. */
static bool eat_job(tc_str *text, struct prefix_habits *habits, struct prefix *prefix) {
    prefix->label = eat_while(text, is_in_field);
    return prefix->label.len && eat_shape(text, "\t") && eat_while(text, is_in_field).len &&
           eat_shape(text, "\t") && eat_stamp(text, habits, prefix);
}

bool prefix_eat(tc_str *text, struct prefix_habits *habits, struct prefix *prefix) {
    static bool (*const FORMS[])(tc_str *, struct prefix_habits *, struct prefix *) = {
        eat_stamp,      eat_bracketed_stamp, eat_time_of_day, eat_branch,
        eat_build_step, eat_service,         eat_job};
    /* Most lines of a test log start in a way that no prefix does. */
    static const bool STARTS_NONE[256] = {
        [' '] = true, ['\t'] = true, ['{'] = true, ['='] = true, ['-'] = true};
    if (!text->len || STARTS_NONE[(unsigned char)text->ptr[0]])
        return false;
    for (size_t i = 0; i < sizeof FORMS / sizeof *FORMS; i++) {
        tc_str rest = *text;
        *prefix = (struct prefix){0};
        if (FORMS[i](&rest, habits, prefix)) {
            *text = rest;
            return true;
        }
    }
    return false;
}

void prefix_follow_recap(enum recap *recap, tc_str text) {
    if (tc_str_equal(text, TC_STR("------")))
        *recap = *recap == RECAP_INSIDE ? RECAP_OUTSIDE : RECAP_AFTER_RULE;
    else if (*recap == RECAP_AFTER_RULE)
        *recap = tc_str_starts(text, TC_STR(" > [")) ? RECAP_INSIDE : RECAP_OUTSIDE;
}
