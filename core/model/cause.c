/* The key that failures with one cause share. */
#include <testconv/model.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Shorter runs of hexadecimal digits are too often words, such as "ed25519". */
enum { SHORTEST_HASH = 8 };

static const char *const temporary_roots[] = {"/tmp/",         "/var/tmp/",     "/var/folders/",
                                              "/private/tmp/", "/private/var/", "/dev/shm/"};
static const char *const temporary_folders[] = {"\\Temp\\", "/Temp/", "/_temp/", "\\_temp\\"};
static const char *const time_units[] = {"ns", "us", "µs", "ms", "s", "m", "h"};
/* Frames that are in every crash, and so tell none from another. */
static const char *const machinery[] = {"runtime.", "runtime/",    "testing.",  "internal/",
                                        "time.",    "created by ", "main.main("};

/* The length of the first of `prefixes` that `text` starts with, or 0. */
static size_t prefix_length(tc_str text, const char *const *prefixes, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (tc_str_starts(text, tc_str_from(prefixes[i])))
            return strlen(prefixes[i]);
    return 0;
}

static char char_at(tc_str text, size_t at) { return (char)(at < text.len ? text.ptr[at] : 0); }
static bool is_among(char c, const char *set) { return c && strchr(set, c); }
static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static bool is_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
static bool is_hex(char c) { return is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'f'); }
static bool ends_path(char c) { return !c || is_among(c, " \"'`,;=()[]{}<>"); }

/* Each of the next three gives the length of what `text` starts with, or 0 if it is not one. */

static size_t temporary_path_length(tc_str text) {
    size_t end = is_letter(char_at(text, 0)) && char_at(text, 1) == ':' ? 2 : 0;
    if (!is_among(char_at(text, end), "/\\"))
        return 0;
    while (!ends_path(char_at(text, end)) && text.ptr[end] != ':')
        end++;
    bool temporary = prefix_length(text, temporary_roots, COUNT(temporary_roots)) > 0;
    for (size_t i = 0; !temporary && i < COUNT(temporary_folders); i++)
        temporary =
            tc_str_cut(tc_str_head(text, end), tc_str_from(temporary_folders[i]), NULL, NULL);
    return temporary ? end : 0;
}

/* A pointer, a hash or a UUID. */
static size_t address_length(tc_str text) {
    bool pointer = tc_str_starts(text, TC_STR("0x"));
    bool digits = false, letters = false;
    size_t end = pointer ? 2 : 0;
    for (; is_hex(char_at(text, end)); end++) {
        digits |= is_digit(text.ptr[end]);
        letters |= is_letter(text.ptr[end]);
        end += char_at(text, end + 1) == '-' && is_hex(char_at(text, end + 2));
    }
    bool hash = digits && letters && end >= SHORTEST_HASH;
    return (pointer || hash) && !is_letter(char_at(text, end)) ? end : 0;
}

/* Also a duration, a date, or an IP address with its port: "1m2.5s", "10.0.0.1:80". */
static size_t number_length(tc_str text) {
    size_t end = 0;
    for (;;) {
        bool exponent = end && char_at(text, end) == 'e' && is_among(char_at(text, end + 1), "+-");
        size_t next = end + (exponent ? 2 : is_among(char_at(text, end), end ? ".,:-" : "-"));
        if (!is_digit(char_at(text, next)))
            return end;
        for (end = next; is_digit(char_at(text, end));)
            end++;
        size_t unit = prefix_length(tc_str_skip(text, end), time_units, COUNT(time_units));
        if (!is_letter(char_at(text, end + unit)))
            end += unit;
    }
}

static void append_generalised(tc_buf *key, tc_str text) {
    char before = ' ';
    while (text.len) {
        bool word_start = !is_letter(before) && !is_digit(before);
        size_t path = ends_path(before) || before == ':' ? temporary_path_length(text) : 0;
        size_t taken = path ? path : word_start ? address_length(text) : 0;
        if (!taken && (word_start || is_digit(text.ptr[0])))
            taken = number_length(text);
        tc_buf_append(key, path ? TC_STR("<tmp>") : taken ? TC_STR("N") : tc_str_head(text, 1));
        taken += !taken;
        before = text.ptr[taken - 1];
        text = tc_str_skip(text, taken);
    }
}

typedef struct frame_search {
    enum { BEFORE_PANIC, BEFORE_STACK, IN_STACK, AFTER_STACK } stage;
    tc_buf *key;
} frame_search;

static bool is_crash(tc_str line) {
    return tc_str_starts(line, TC_STR("panic: ")) || tc_str_starts(line, TC_STR("fatal error: ")) ||
           (tc_str_starts(line, TC_STR("SIG")) &&
            tc_str_cut(tc_str_head(line, 10), TC_STR(": "), NULL, NULL));
}

/* A stack has lines of "function(arguments)", each followed by an indented file. */
static void take_frame(tc_buf *key, tc_str line) {
    const char *arguments = memrchr(line.ptr, '(', line.len);
    if (tc_str_starts(line, TC_STR("panic("))) {
        key->len = 0; /* what stands above a panic only handled it */
    } else if (!key->len && arguments && tc_str_ends(line, TC_STR(")")) &&
               !prefix_length(line, machinery, COUNT(machinery))) {
        tc_buf_append(key, TC_STR("panic in "));
        tc_buf_append(key, tc_str_head(line, (size_t)(arguments - line.ptr)));
    }
}

static void search_line(void *context, tc_str line) {
    frame_search *search = context;
    line = tc_str_trim(line);
    if (search->stage == BEFORE_PANIC && is_crash(line))
        search->stage = BEFORE_STACK;
    else if (search->stage == BEFORE_STACK && tc_str_starts(line, TC_STR("goroutine ")))
        search->stage = IN_STACK;
    else if (search->stage == IN_STACK && !line.len)
        search->stage = AFTER_STACK;
    else if (search->stage == IN_STACK)
        take_frame(search->key, line);
}

void tc_case_cause(const tc_case *test, tc_buf *key) {
    const tc_attempt *attempt = tc_case_telling_attempt(test);
    tc_str message = tc_attempt_message(attempt);
    key->len = 0;
    if (is_crash(message)) {
        frame_search search = {BEFORE_PANIC, key};
        tc_text_scan(tc_attempt_text(attempt, TC_CHANNELS), search_line, &search);
        if (search.stage == BEFORE_PANIC)
            tc_text_scan(tc_case_text(test, TC_INHERITED | TC_CHANNELS), search_line, &search);
    }
    if (!key->len)
        append_generalised(key, message);
}
