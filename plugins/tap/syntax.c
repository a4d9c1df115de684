/* Takes one line of TAP apart, knowing nothing of the lines around it. */
#include "syntax.h"

static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static bool is_blank(char c) { return c == ' ' || c == '\t'; }
static bool at_word_end(tc_str rest) { return !rest.len || is_blank(rest.ptr[0]); }

/* Takes `words`, given in lower case, in any case and with any spacing. */
static bool eat_words(tc_str *text, const char *words) {
    tc_str rest = *text;
    for (; *words; words++) {
        if (!rest.len || (rest.ptr[0] | ' ') != *words)
            return false;
        rest = *words == ' ' ? tc_str_trim(rest) : tc_str_skip(rest, 1);
    }
    *text = rest;
    return true;
}

/* Takes a number that stands alone or before a comment, and the space after it. */
static int64_t eat_number(tc_str *text) {
    size_t size = 0;
    while (size < text->len && is_digit(text->ptr[size]))
        size++;
    tc_str rest = tc_str_skip(*text, size);
    int64_t number;
    if (!(at_word_end(rest) || rest.ptr[0] == '#') ||
        !tc_parse_int(tc_str_head(*text, size), &number))
        return TAP_NO_NUMBER;
    *text = tc_str_trim(rest);
    return number;
}

/* `text` follows a "#". A word such as "Skipped" will do, unless it would excuse a failure. */
static bool parse_directive(tap_line *line, tc_str text, bool todo_allowed) {
    text = tc_str_trim(text);
    bool skip = eat_words(&text, "skip");
    if (!skip && !(todo_allowed && eat_words(&text, "todo")))
        return false;
    if (!tc_str_eat(&text, TC_STR(":")) && !at_word_end(text)) {
        if (!skip || !line->ok)
            return false;
        tc_str_word(&text);
    }
    line->directive = skip ? TAP_SKIP : TAP_TODO;
    line->reason = tc_str_trim(text);
    return true;
}

/* Only the first "#" starts a directive, except that bats, which has no dash and no TODO, leaves
 * those in its names unescaped. */
static void split_title(tap_line *line) {
    tc_str title = line->title;
    bool first = true, may_start = true;
    line->name = title;
    if (!title.len || !memchr(title.ptr, '#', title.len))
        return;
    for (size_t i = 0; i < title.len && (first || !line->dashed); i++) {
        if (title.ptr[i] == '#' && may_start) {
            if (parse_directive(line, tap_without_brace(tc_str_skip(title, i + 1)), first)) {
                line->name = tc_str_trim(tc_str_head(title, i));
                return;
            }
            first = false;
        }
        if (title.ptr[i] == '\\' && ++i < title.len)
            may_start = title.ptr[i] == '\\';
        else
            may_start = i < title.len && is_blank(title.ptr[i]);
    }
}

static bool parse_point(tap_line *line, tc_str text) {
    line->ok = !tc_str_eat(&text, TC_STR("not "));
    text = tc_str_trim(text);
    if (!tc_str_eat(&text, TC_STR("ok")) || !at_word_end(text))
        return false;
    text = tc_str_trim(text);
    line->number = eat_number(&text);
    line->dashed = tc_str_starts(text, TC_STR("-")) && at_word_end(tc_str_skip(text, 1));
    line->title = tc_str_trim(tc_str_skip(text, line->dashed));

    tc_str untimed = tap_without_brace(line->title);
    line->braced = untimed.len < line->title.len;
    line->duration = tap_take_milliseconds(&untimed, TC_STR(" # time="));
    if (line->duration != TC_UNSET) {
        line->title = untimed;
        line->braced |= tc_str_ends(untimed, TC_STR("{"));
    }
    split_title(line);
    return true;
}

static bool parse_plan(tap_line *line, tc_str text) {
    if (!tc_str_eat(&text, TC_STR("1..")))
        return false;
    line->number = eat_number(&text);
    if (line->number == TAP_NO_NUMBER || (text.len && !tc_str_eat(&text, TC_STR("#"))))
        return false;
    line->ok = true;
    if (!parse_directive(line, text, false))
        line->reason = tc_str_trim(text);
    return true;
}

static bool parse_version(tc_str text) {
    return eat_words(&text, "tap version ") && eat_number(&text) != TAP_NO_NUMBER && !text.len;
}

static bool parse_script(tap_line *line, tc_str text) {
    tc_str name = tc_str_word(&text);
    if (tc_str_ends(name, TC_STR("]"))) /* the time, from prove --timer */
        name = tc_str_word(&text);
    if (!tc_str_eat(&text, TC_STR(" ..")))
        return false;
    while (tc_str_eat(&text, TC_STR(".")))
        continue;
    bool spaced = tc_str_eat(&text, TC_STR(" "));
    bool skipped = tc_str_eat(&text, TC_STR("skipped: "));
    bool perl = tc_str_ends(name, TC_STR(".t"));
    line->name = name;
    line->reason = tc_str_trim(text);
    line->directive = skipped ? TAP_SKIP : TAP_NO_DIRECTIVE;
    line->unsure = !perl || (text.len && !skipped);
    /* Without -v the verdict follows, and there is no stream. */
    if (perl)
        return !text.len || (spaced && !tc_str_equal(tc_str_word(&text), TC_STR("ok")));
    return spaced && (skipped || !text.len) && tc_str_cut(name, TC_STR("."), NULL, NULL);
}

static tap_kind parse_comment(tap_line *line, tc_str text) {
    if (tc_str_eat(&text, TC_STR(TAP_SUBTEST_LABEL))) {
        bool named = tc_str_eat(&text, TC_STR(":"));
        line->name = tc_str_trim(text);
        return named || !text.len ? TAP_SUBTEST : TAP_COMMENT;
    }
    if (!line->indent && tc_str_starts(text, TC_STR(TAP_SUITE_LABEL TAP_SUITE_START))) {
        line->name = tc_str_skip(text, strlen(TAP_SUITE_LABEL));
        return TAP_SUITE;
    }
    return TAP_COMMENT;
}

static tap_kind parse_body(tap_line *line, tc_str text) {
    bool aligned = line->indent % TAP_INDENT == 0;
    if (tc_str_starts(text, TC_STR("#")))
        return aligned ? parse_comment(line, text) : TAP_COMMENT;
    if (!aligned)
        return TAP_TEXT;
    if (parse_point(line, text))
        return TAP_POINT;
    if (parse_plan(line, text))
        return TAP_PLAN;
    if (parse_version(text))
        return TAP_VERSION;
    if (eat_words(&text, "bail out!")) {
        line->reason = tc_str_trim(text);
        return TAP_BAIL_OUT;
    }
    return tc_str_equal(text, TC_STR("{"))   ? TAP_BRACE_OPEN
           : tc_str_equal(text, TC_STR("}")) ? TAP_BRACE_CLOSE
                                             : TAP_TEXT;
}

tap_line tap_line_parse(tc_str text) {
    tap_line line = {.body = tc_str_trim(text)};
    /* A tab counts as a level. */
    for (size_t i = 0; i < text.len && is_blank(text.ptr[i]); i++)
        line.indent += text.ptr[i] == '\t' ? TAP_INDENT : 1;
    line.depth = line.indent / TAP_INDENT;
    line.kind = parse_body(&line, line.body);
    if (line.kind == TAP_TEXT && !line.indent && parse_script(&line, text))
        line.kind = TAP_SCRIPT;
    return line;
}

bool tap_line_is_doubtful(const tap_line *line) {
    return line->kind == TAP_POINT && line->ok && line->number == TAP_NO_NUMBER && !line->dashed;
}

void tap_unescape(tc_str text, tc_buf *buf) {
    if (tc_str_ends(text, TC_STR("{" TAP_BRACE_GUARD)))
        text.len -= strlen(TAP_BRACE_GUARD);
    tc_str before;
    while (tc_str_cut(text, TC_STR("\\"), &before, &text)) {
        tc_buf_append(buf, before);
        if (!tc_str_starts(text, TC_STR("#"))) {
            tc_buf_append(buf, TC_STR("\\"));
            tc_str_eat(&text, TC_STR("\\"));
        }
    }
    tc_buf_append(buf, before);
}

tc_time tap_take_milliseconds(tc_str *text, tc_str label) {
    if (!tc_str_ends(*text, TC_STR("ms")))
        return TC_UNSET;
    tc_str head = tc_str_head(*text, text->len - strlen("ms"));
    tc_str timed = head;
    while (head.len && (is_digit(head.ptr[head.len - 1]) || head.ptr[head.len - 1] == '.' ||
                        head.ptr[head.len - 1] == ','))
        head.len--;
    tc_time duration = tc_parse_duration(tc_str_skip(timed, head.len), TC_MILLISECOND);
    if (duration == TC_UNSET || !tc_str_ends(head, label))
        return TC_UNSET;
    *text = tc_str_trim(tc_str_head(head, head.len - label.len));
    return duration;
}

tc_str tap_without_brace(tc_str text) {
    return tc_str_ends(text, TC_STR("{")) ? tc_str_trim(tc_str_head(text, text.len - 1)) : text;
}
